#include "tools/cli/commands/match/identity.h"

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <set>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/formats/characters.h"
#include "engine/formats/words.h"
#include "protocol/client_engine.h"
#include "system/system.h"
#include "tools/cli/console.h"

namespace qubic::match {
namespace {

// The 64-bit FNV-1a hash of what `name` may stand for, or "" if that is
// nothing.
std::string ChecksumOf(const std::string& name) {
  const std::vector<std::string> paths = os::FilesCalled(name);
  uint64_t hash = 0xcbf29ce484222325;
  std::vector<char> block(size_t{1} << 16);
  for (const std::string& path : paths) {
    std::ifstream file(path, std::ios::binary);
    while (file.read(block.data(), std::ssize(block)).gcount() > 0) {
      for (const char byte : std::string_view(block.data(), file.gcount()))
        hash = (hash ^ static_cast<uint8_t>(byte)) * 0x100000001b3;
    }
  }
  return paths.empty() ? "" : absl::StrCat(absl::Hex(hash, absl::kZeroPad16));
}

// The words of a shell command, without their quotes, and without those that
// follow a `>`. An `=` parts words too, as in --weights=net.bin.
std::set<std::string> WordsOfCommand(const std::string& command) {
  std::set<std::string> words;
  std::string word;
  char quote = 0;
  bool is_output = false;
  for (const char c : command + ' ') {
    if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
      quote = quote == 0 ? c : '\0';
    } else if (quote == 0 && c == ' ' && word.ends_with('\\')) {
      word.back() = c;
    } else if (quote != 0 || !absl::StrContains(" \t\n=;&|()<>", c)) {
      word += c;
    } else {
      if (!word.empty() && !std::exchange(is_output, false)) words.insert(word);
      is_output = is_output || c == '>';
      word.clear();
    }
  }
  return words;
}

cli::Failure Differs(const std::string& how) {
  return {absl::FailedPreconditionError(absl::StrCat(
      "is not the one that began this match: ", how,
      ". Put the old engine back and resume, or begin a new match. If the "
      "change cannot affect its play, first remove the engine's \"identity\" "
      "from match.json"))};
}

// Those that take effect.
std::vector<std::string> OptionsOf(const EngineSettings& engine) {
  std::vector<std::string> traits;
  for (const std::string& option : engine.options) {
    const std::string name(SplitOption(option).first);
    const std::string value(SplitOption(option).second);
    std::erase_if(traits, [&](const std::string& earlier) {
      return EqualsIgnoringCase(SplitOption(earlier).first, name);
    });
    traits.push_back(absl::StrCat(name, value.empty() ? "" : "=", value));
  }
  return traits;
}

std::vector<std::string> LimitsOf(const EngineSettings& engine) {
  std::vector<std::string> traits;
  if (engine.depth > 0) traits.push_back(absl::StrCat("depth ", engine.depth));
  if (engine.nodes > 0) traits.push_back(absl::StrCat("nodes ", engine.nodes));
  if (engine.movetime_ms > 0) {
    traits.push_back(absl::StrCat("movetime ", engine.movetime_ms));
  }
  if (engine.clock_ms > 0) {
    traits.push_back(absl::StrCat("tc ", engine.clock_ms / 1000.0, "+",
                                  engine.increment_ms / 1000.0));
  }
  return traits;
}

std::string DefaultName(const EngineSettings& engine,
                        const std::vector<EngineSettings>& all) {
  std::vector<std::string> traits = OptionsOf(engine);
  for (const std::string& limit : LimitsOf(engine)) {
    const auto lacks_it = [&](const EngineSettings& other) {
      return std::ranges::count(LimitsOf(other), limit) == 0;
    };
    if (std::ranges::any_of(all, lacks_it)) traits.push_back(limit);
  }
  const std::string& own_name = engine.identity.own_name;
  if (traits.empty()) return own_name;
  return absl::StrCat(own_name, " (", absl::StrJoin(traits, ", "), ")");
}

}  // namespace

std::vector<EngineFile> FilesOf(const EngineSettings& engine) {
  std::set<std::string> names = WordsOfCommand(engine.command);
  names.insert(engine.command);  // A program's path needs no quotes.
  for (const std::string& option : engine.options) {
    const std::string value(SplitOption(option).second);
    if (os::RegularFileId(value)) names.insert(value);
  }
  std::vector<EngineFile> files;
  for (const std::string& name : names) {
    const std::string checksum = ChecksumOf(name);
    if (!checksum.empty()) files.push_back({name, checksum});
  }
  return files;
}

void CheckFiles(const Identity& identity) {
  for (const auto& [name, checksum] : identity.files) {
    const std::string now = ChecksumOf(name);
    if (now == checksum) continue;
    throw Differs(absl::StrCat("the file ", Printable(name),
                               now.empty() ? " is missing" : " has changed"));
  }
}

void CheckOwnName(const Identity& identity, const std::string& name) {
  if (name == identity.own_name) return;
  throw Differs(absl::StrCat("it now calls itself '", name, "', and not '",
                             Printable(identity.own_name), "'"));
}

void NameEngines(std::vector<EngineSettings>& engines) {
  std::vector<std::string> names(engines.size());
  for (size_t i = 0; i < engines.size(); ++i) {
    names[i] = engines[i].name.empty() ? DefaultName(engines[i], engines)
                                       : engines[i].name;
  }
  for (size_t i = 0; i < engines.size(); ++i) {
    const bool shared = std::ranges::count(names, names[i]) > 1;
    engines[i].name = shared ? absl::StrCat(names[i], " #", i + 1) : names[i];
  }
}

}  // namespace qubic::match
