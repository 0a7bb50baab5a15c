// A match on disk:
//
//   match.json         its settings and openings
//   games/000001.txt   each finished game
//
// The game files are the only record of results, and each appears whole or not
// at all. So however a match stops, no game is lost or counted twice.
#pragma once

#include <filesystem>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "tools/cli/commands/match/record.h"
#include "tools/cli/commands/match/settings.h"
#include "tools/cli/commands/match/standing.h"

namespace qubic::match {

// Holds the folder against other matches while it lives.
class Folder {
 public:
  // Fails if `path` already holds a match.
  static absl::StatusOr<Folder> Create(const std::string& path);
  // A new folder under matches/, named for the time.
  static absl::StatusOr<Folder> CreateDated();
  static absl::StatusOr<Folder> Open(const std::string& path);
  // Whether a match in the folder `path` would keep `file` as one of its own.
  static bool Owns(const std::string& path, const std::string& file);

  Folder(Folder&& other) noexcept
      : Folder(std::move(other.path_), std::exchange(other.lock_, -1)) {}
  ~Folder();

  const std::string& path() const { return path_; }
  void MakePathAbsolute() { path_ = std::filesystem::absolute(path_).string(); }

  // Those of a match that was killed while it wrote a file.
  void RemoveLeftovers() const;
  // So that no game is played only to be lost.
  absl::Status CheckGamesCanBeSaved() const;
  absl::Status SaveSettings(const Settings& settings) const;
  absl::StatusOr<Settings> LoadSettings() const;
  absl::Status SaveGame(const Record& record, const Settings& settings) const;
  absl::StatusOr<Scoreboard> LoadGames(const Settings& settings) const;

 private:
  Folder(std::string path, int lock) : path_(std::move(path)), lock_(lock) {}

  std::string SettingsPath() const { return path_ + "/match.json"; }
  std::string GamesPath() const { return path_ + "/games"; }

  std::string path_;
  int lock_;  // An open file, or -1.
};

}  // namespace qubic::match
