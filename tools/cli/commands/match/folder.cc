#include "tools/cli/commands/match/folder.h"

#include <array>
#include <cerrno>
#include <cstdlib>
#include <ctime>
#include <system_error>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "engine/diagnostic.h"
#include "engine/formats/characters.h"
#include "engine/game_file.h"
#include "engine/input_file.h"
#include "engine/notation.h"
#include "system/system.h"
#include "tools/cli/console.h"
#include "tools/cli/files.h"
#include "tools/cli/json.h"

namespace qubic::match {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(EngineFile, name, checksum)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Identity, own_name, files)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(EngineSettings, command, name, options,
                                   movetime_ms, clock_ms, increment_ms, depth,
                                   nodes, start_timeout_ms, identity)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Sprt, elo0, elo1, alpha, beta)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Settings, engines, directory, games,
                                   concurrency, margin_ms, timeout_ms, seed,
                                   seed_engines)

namespace {

namespace fs = std::filesystem;
using nlohmann::json;

constexpr const char* kFormat = "qubic-match";
constexpr int kVersion = 3;

std::string SettingsPath(const std::string& folder) {
  return folder + "/match.json";
}

std::string GamesPath(const std::string& folder) { return folder + "/games"; }

std::string GameFileName(int number) {
  return absl::StrFormat("%06d.txt", number + 1);
}

[[noreturn]] void FailAt(const std::string& path, const std::string& cause) {
  cli::FailAt({Printable(path)}, cause);
}

// JSON holds only UTF-8, and a path may be any bytes. Other text is stored as
// {"escaped": "caf\\351"}, with the escapes of C.
void EscapeTexts(json& value) {
  if (value.is_structured()) {
    for (json& part : value) EscapeTexts(part);
  } else if (value.is_string() && !cli::IsUtf8(value)) {
    value = {{"escaped", absl::CEscape(value.get<std::string>())}};
  }
}

// A damaged one stays an object, which is then refused as not being text.
void UnescapeTexts(json& value) {
  std::string bytes;
  if (value.contains("escaped") &&
      absl::CUnescape(value["escaped"].get<std::string>(), &bytes)) {
    value = bytes;
  } else if (value.is_structured()) {
    for (json& part : value) UnescapeTexts(part);
  }
}

// Throws json::exception where a key is missing or of the wrong type.
Settings FromJson(json stored) {
  cli::RefuseIf(stored.at("format") != kFormat, "not the settings of a match");
  const int version = stored.at("version");
  cli::RefuseIf(version < 1 || version > kVersion,
                absl::StrCat("the format's version is ", version,
                             "; this program reads 1 to ", kVersion));
  // Earlier versions may lack the keys that are filled in here.
  stored.emplace("seed_engines", false);
  stored.emplace("directory", "");
  for (json& engine : stored.at("engines")) {
    engine.emplace("start_timeout_ms", kUsualStartTimeoutMs);
    engine.emplace("identity", Identity());
  }
  UnescapeTexts(stored);
  Settings settings = stored.get<Settings>();
  if (stored.contains("sprt")) settings.sprt = stored["sprt"].get<Sprt>();
  for (const json& opening : stored.at("openings")) {
    settings.openings.push_back(
        cli::OrFail(ParseNotation(opening.get<std::string>())));
  }
  settings.Check();
  return settings;
}

}  // namespace

std::unique_ptr<Folder> Folder::Create(const std::string& path) {
  std::error_code error;
  fs::create_directories(GamesPath(path), error);
  if (error) {
    FailAt(path, "cannot create the folder: " + error.message() +
                     "; choose another with --out, or give --no-save");
  }
  auto folder = std::make_unique<Folder>(path);
  if (fs::exists(SettingsPath(path), error) ||
      !fs::is_empty(GamesPath(path), error)) {
    FailAt(path,
           "already holds a match; continue it with --resume, or "
           "choose another folder");
  }
  folder->RemoveLeftovers();
  return folder;
}

std::string Folder::ClaimDatedPath() {
  const std::time_t now = std::time(nullptr);
  std::array<char, 64> dated{};
  std::strftime(dated.data(), dated.size(), "matches/%Y%m%d-%H%M%S",
                std::localtime(&now));
  std::string path = dated.data();
  std::error_code error;  // Create will meet it again, and report it.
  for (int twin = 2; !fs::create_directories(path, error) && !error; ++twin)
    path = absl::StrCat(dated.data(), "-", twin);
  return path;
}

bool Folder::Owns(const std::string& path, const std::string& file) {
  const auto resolved = [](const std::string& name) {
    std::error_code ignored;
    return fs::weakly_canonical(fs::absolute(name, ignored), ignored);
  };
  const fs::path target = resolved(file);
  return !target.empty() && (target == resolved(SettingsPath(path)) ||
                             target.parent_path() == resolved(GamesPath(path)));
}

Folder::Folder(const std::string& path)
    : path_(path), lock_(os::LockFolder(path)) {
  if (lock_ >= 0) return;
  if (errno == EBUSY) FailAt(path, "another match is running here");
  throw cli::Failure{cli::SystemError(path, "open the folder")};
}

Folder::~Folder() { os::Close(lock_); }

void Folder::RemoveLeftovers() const {
  cli::RemoveTemporaryFiles(path_);
  cli::RemoveTemporaryFiles(GamesPath(path_));
}

void Folder::SaveSettings(const Settings& settings) const {
  if (!os::MayWrite(GamesPath(path_)))
    throw cli::Failure{cli::SystemError(GamesPath(path_), "write")};
  json stored = settings;
  EscapeTexts(stored);
  stored["format"] = kFormat;
  stored["version"] = kVersion;
  if (settings.sprt) stored["sprt"] = *settings.sprt;
  for (const Position& opening : settings.openings) {
    stored["openings"].push_back(ToNotation(opening));
  }
  cli::OrFail(
      cli::WriteFileAtomically(SettingsPath(path_), stored.dump(2) + '\n'));
}

Settings Folder::LoadSettings() const {
  const std::string path = SettingsPath(path_);
  const std::string bytes = cli::OrFail(ReadFile(path));
  try {
    return FromJson(json::parse(bytes));
  } catch (const cli::Failure& failure) {
    FailAt(path, std::string(failure.error.message()));
  } catch (const json::exception& error) {
    const std::string_view what = error.what();  // "[json.exception.ID] cause"
    FailAt(path, Printable(what.substr(what.find(' ') + 1)));
  }
}

void Folder::SaveGame(const Record& record, const Settings& settings) const {
  cli::OrFail(cli::WriteFileAtomically(
      GamesPath(path_) + "/" + GameFileName(record.number),
      ToFile(record, settings)));
}

void Folder::LoadGames(Match& match) const {
  std::error_code error;
  for (const auto& entry : fs::directory_iterator(GamesPath(path_), error)) {
    const std::string name = entry.path().filename().string();
    const int64_t numbered = std::strtoll(name.c_str(), nullptr, 10);
    if (numbered < 1 || numbered > match.settings.total_games()) continue;
    const int number = static_cast<int>(numbered) - 1;
    if (name != GameFileName(number)) continue;
    const std::string path = entry.path().generic_string();
    const std::string bytes =
        cli::OrFail(ReadFile(path, kMaxGameFileBytes + 1));
    try {
      match.Add(ParseRecord(bytes, Printable(path), number, match.settings));
    } catch (const cli::Failure& failure) {
      cli::FailAt({ErrorPlace(failure.error)},
                  absl::StrCat(failure.error.message(),
                               "; remove the file to play the game again"));
    }
  }
  if (error) FailAt(GamesPath(path_), "cannot read: " + error.message());
}

}  // namespace qubic::match
