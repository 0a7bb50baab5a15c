#include "tools/cli/commands/match/identity.h"

#include <cstdint>
#include <fstream>
#include <set>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/formats/characters.h"
#include "protocol/client_engine.h"
#include "system/system.h"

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

absl::Status Differs(const std::string& how) {
  return absl::FailedPreconditionError(absl::StrCat(
      "is not the one that began this match: ", how,
      ". Put the old engine back and resume, or begin a new match. If the "
      "change cannot affect its play, first remove the engine's \"identity\" "
      "from match.json"));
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

absl::Status CheckFiles(const Identity& identity) {
  for (const auto& [name, checksum] : identity.files) {
    const std::string now = ChecksumOf(name);
    if (now != checksum) {
      return Differs(
          absl::StrCat("the file ", Printable(name),
                       now.empty() ? " is missing" : " has changed"));
    }
  }
  return absl::OkStatus();
}

absl::Status CheckOwnName(const Identity& identity, const std::string& name) {
  if (name == identity.own_name) return absl::OkStatus();
  return Differs(absl::StrCat("it now calls itself '", name, "', and not '",
                              Printable(identity.own_name), "'"));
}

}  // namespace qubic::match
