// The file of --log: every line to and from each engine, and its stderr.
#pragma once

#include <cstddef>
#include <fstream>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "protocol/client_engine.h"
#include "tools/cli/arguments.h"
#include "tools/cli/commands/match/settings.h"

namespace qubic::match {

// "> go depth 3", "< bestmove 303", or "! text" for stderr; safe on a terminal.
std::string MarkedLine(EngineStream stream, std::string_view line);

// For any number of threads. Without --log it does nothing.
class Log {
 public:
  void Declare(CLI::App& app);
  const std::optional<std::string>& path() const { return path_; }
  void MakePathAbsolute();

  void Add(const std::string& game, int engine, EngineStream stream,
           std::string_view line);

  // Engines have their names only once all have started, so lines are kept back
  // at first, and again after BeginMatch, until SetNames. The file is opened no
  // sooner, and so may lie in the folder that is made for the match. `heading`
  // goes before the game in later lines.
  void BeginMatch(const std::string& heading);
  void SetNames(const std::vector<EngineSettings>& engines);

  // Fails once a line could not be written.
  absl::Status status() const;

 private:
  struct Entry {
    std::string time_and_game;
    size_t engine;
    std::string line;
  };

  void WriteWaiting();

  std::optional<std::string> path_;
  mutable std::mutex mutex_;
  std::ofstream file_;
  absl::Status status_;
  std::string heading_;
  std::vector<std::string> names_;
  std::vector<Entry> waiting_;
  size_t waiting_bytes_ = 0;
};

}  // namespace qubic::match
