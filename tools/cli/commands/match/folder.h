// A match on disk:
//
//   match.json         its settings and openings
//   games/000001.txt   each finished game
//
// The game files are the only record of results, and each appears whole or not
// at all. So however a match stops, no game is lost or counted twice.
#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "tools/cli/commands/match/record.h"
#include "tools/cli/commands/match/settings.h"
#include "tools/cli/commands/match/standing.h"

namespace qubic::match {

// Holds the folder against other matches while it lives. Its errors are thrown
// as cli::Failure.
class Folder {
 public:
  // Fails if `path` already holds a match.
  static std::unique_ptr<Folder> Create(const std::string& path);
  // Takes a new name under matches/, for the time.
  static std::string ClaimDatedPath();
  // Whether a match in the folder `path` would keep `file` as one of its own.
  static bool Owns(const std::string& path, const std::string& file);

  explicit Folder(const std::string& path);
  Folder(const Folder&) = delete;
  ~Folder();

  const std::string& path() const { return path_; }
  void MakePathAbsolute() { path_ = std::filesystem::absolute(path_).string(); }

  // Those of a match that was killed while it wrote a file.
  void RemoveLeftovers() const;
  // Also fails if games cannot be saved, so that none is played to be lost.
  void SaveSettings(const Settings& settings) const;
  Settings LoadSettings() const;
  void SaveGame(const Record& record, const Settings& settings) const;
  void LoadGames(Match& match) const;

 private:
  std::string path_;
  int lock_;  // An open file.
};

}  // namespace qubic::match
