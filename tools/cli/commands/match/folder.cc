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
#include "tools/cli/files.h"
#include "tools/cli/json.h"

namespace qubic::match {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(EngineFile, name, checksum)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Identity, own_name, files)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(EngineSettings, command, name, options,
                                   movetime_ms, clock_ms, increment_ms, depth,
                                   nodes, start_timeout_ms)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Sprt, elo0, elo1, alpha, beta)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Settings, engines, directory, games,
                                   concurrency, margin_ms, timeout_ms, seed,
                                   seed_engines)

namespace {

namespace fs = std::filesystem;
using nlohmann::json;

constexpr const char* kFormat = "qubic-match";
constexpr int kVersion = 3;

std::string GameFileName(int number) {
  return absl::StrFormat("%06d.txt", number + 1);
}

absl::Status CannotCreate(const std::string& path, std::error_code error) {
  return ErrorAt(
      {Printable(path)},
      absl::StrCat("cannot create the folder: ", error.message(),
                   "; choose another with --out, or give --no-save"));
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
absl::StatusOr<Settings> FromJson(json& stored) {
  if (stored.at("format") != kFormat) {
    return absl::InvalidArgumentError("not the settings of a match");
  }
  if (const int version = stored.at("version");
      version < 1 || version > kVersion) {
    return absl::InvalidArgumentError(
        absl::StrCat("the format's version is ", version,
                     "; this program reads 1 to ", kVersion));
  }
  // Earlier versions may lack the keys that are filled in here.
  stored.emplace("seed_engines", false);
  stored.emplace("directory", "");
  for (json& engine : stored.at("engines"))
    engine.emplace("start_timeout_ms", kUsualStartTimeoutMs);
  UnescapeTexts(stored);
  Settings settings = stored.get<Settings>();
  for (int i = 0; i < settings.engine_count(); ++i) {
    if (const json& engine = stored["engines"][i]; engine.contains("identity"))
      settings.engines[i].identity = engine["identity"].get<Identity>();
  }
  if (stored.contains("sprt")) settings.sprt = stored["sprt"].get<Sprt>();
  for (const json& opening : stored.at("openings")) {
    const absl::StatusOr<Position> position =
        ParseNotation(opening.get<std::string>());
    if (!position.ok()) return position.status();
    settings.openings.push_back(*position);
  }
  if (absl::Status checked = Check(settings); !checked.ok()) return checked;
  return settings;
}

}  // namespace

absl::StatusOr<Folder> Folder::Create(const std::string& path) {
  std::error_code error;
  fs::create_directories(fs::path(path) / "games", error);
  if (error) return CannotCreate(path, error);
  absl::StatusOr<Folder> folder = Open(path);
  if (folder.ok() && (fs::exists(folder->SettingsPath(), error) ||
                      !fs::is_empty(folder->GamesPath(), error))) {
    return ErrorAt({Printable(path)},
                   "already holds a match; continue it with --resume, or "
                   "choose another folder");
  }
  if (folder.ok()) folder->RemoveLeftovers();
  return folder;
}

absl::StatusOr<Folder> Folder::CreateDated() {
  const std::time_t now = std::time(nullptr);
  std::array<char, 64> dated{};
  std::strftime(dated.data(), dated.size(), "matches/%Y%m%d-%H%M%S",
                std::localtime(&now));
  std::string path = dated.data();
  std::error_code error;
  fs::create_directory("matches", error);
  for (int twin = 2; !error && !fs::create_directory(path, error); ++twin) {
    if (!error) path = absl::StrCat(dated.data(), "-", twin);
  }
  if (error) return CannotCreate(path, error);
  return Create(path);
}

absl::StatusOr<Folder> Folder::Open(const std::string& path) {
  const int lock = os::LockFolder(path);
  if (lock < 0) {
    return errno == EBUSY
               ? ErrorAt({Printable(path)}, "another match is running here")
               : cli::SystemError(path, "open the folder");
  }
  return Folder(path, lock);
}

Folder::~Folder() {
  if (lock_ >= 0) os::Close(lock_);
}

void Folder::RemoveLeftovers() const {
  cli::RemoveTemporaryFiles(path_);
  cli::RemoveTemporaryFiles(GamesPath());
}

absl::Status Folder::CheckGamesCanBeSaved() const {
  if (os::MayWrite(GamesPath())) return absl::OkStatus();
  return cli::SystemError(GamesPath(), "write");
}

bool Folder::Owns(const std::string& path, const std::string& file) {
  const auto resolved = [](const std::string& name) {
    std::error_code ignored;
    return fs::weakly_canonical(fs::absolute(name, ignored), ignored);
  };
  const Folder folder(path, -1);
  const fs::path target = resolved(file);
  return !target.empty() &&
         (target == resolved(folder.SettingsPath()) ||
          target.parent_path() == resolved(folder.GamesPath()));
}

absl::Status Folder::SaveSettings(const Settings& settings) const {
  json stored = settings;
  for (int i = 0; i < settings.engine_count(); ++i)
    stored["engines"][i]["identity"] = settings.engines[i].identity.value();
  EscapeTexts(stored);
  stored["format"] = kFormat;
  stored["version"] = kVersion;
  if (settings.sprt) stored["sprt"] = *settings.sprt;
  for (const Position& opening : settings.openings) {
    stored["openings"].push_back(ToNotation(opening));
  }
  return cli::WriteFileAtomically(SettingsPath(), stored.dump(2) + '\n');
}

absl::StatusOr<Settings> Folder::LoadSettings() const {
  const absl::StatusOr<std::string> bytes = ReadFile(SettingsPath());
  if (!bytes.ok()) return bytes.status();
  const Place place{Printable(SettingsPath())};
  try {
    json stored = json::parse(*bytes);
    absl::StatusOr<Settings> settings = FromJson(stored);
    if (settings.ok()) return settings;
    return ErrorAt(place, absl::StrCat(settings.status().message()));
  } catch (const json::exception& error) {
    const std::string_view what = error.what();  // "[json.exception.ID] cause"
    return ErrorAt(place, Printable(what.substr(what.find(' ') + 1)));
  }
}

absl::Status Folder::SaveGame(const Record& record,
                              const Settings& settings) const {
  return cli::WriteFileAtomically(
      GamesPath() + "/" + GameFileName(record.number),
      ToFile(record, settings));
}

absl::StatusOr<Scoreboard> Folder::LoadGames(const Settings& settings) const {
  Scoreboard scoreboard(settings);
  std::error_code error;
  for (const auto& entry : fs::directory_iterator(GamesPath(), error)) {
    const std::string name = entry.path().filename().string();
    const int64_t numbered = std::strtoll(name.c_str(), nullptr, 10);
    if (numbered < 1 || numbered > settings.total_games()) continue;
    const int number = static_cast<int>(numbered) - 1;
    if (name != GameFileName(number)) continue;
    const std::string path = entry.path().generic_string();
    const absl::StatusOr<std::string> bytes =
        ReadFile(path, kMaxGameFileBytes + 1);
    if (!bytes.ok()) return bytes.status();
    const absl::StatusOr<Record> record =
        ParseRecord(*bytes, Printable(path), number, settings);
    if (!record.ok()) {
      return ErrorAt({ErrorPlace(record.status())},
                     absl::StrCat(record.status().message(),
                                  "; remove the file to play the game again"));
    }
    scoreboard.Add(*record);
  }
  if (error) {
    return ErrorAt({Printable(GamesPath())}, "cannot read: " + error.message());
  }
  return scoreboard;
}

}  // namespace qubic::match
