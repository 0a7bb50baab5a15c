#include "tools/cli/commands/mark/run.h"

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <random>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "engine/formats/words.h"
#include "system/system.h"
#include "tools/cli/console.h"
#include "tools/cli/files.h"
#include "tools/cli/progress.h"

namespace qubic::mark {
namespace {

namespace fs = std::filesystem;

// Of each stream, this much of the beginning is kept, and as much of the end.
constexpr size_t kKeptBytes = size_t{256} << 10;

void CheckWord(std::string_view word, bool has_query) {
  if (word == "<" || word == ">" || word == "|" || word == "&&" ||
      word == "2>&1") {
    cli::UsageError("--run: no shell reads it, so " + Quoted(word) +
                    " would be an argument");
  }
  for (size_t at = 0; (at = word.find('{', at)) != word.npos; ++at) {
    std::string_view rest = word.substr(at + 1);
    const std::string_view name = TakeWhile(
        rest, [](char32_t c) { return c < 0x80 && absl::ascii_isalpha(c); });
    if (name.empty() || !rest.starts_with('}') ||
        word.substr(0, at).ends_with('$'))
      continue;
    if (name == "program" || name == "file" || (name == "query" && has_query))
      continue;
    cli::UsageError(absl::StrCat("--run: there is no {", std::string(name),
                                 "}, only {program}",
                                 has_query ? ", {query}" : "", " and {file}"));
  }
}

std::string WhyNotStarted(const std::string& command, int error) {
  std::error_code ignored;
  if (fs::is_directory(command, ignored))
    return "it is a folder. Say with --run how to run it";
  if (error == EACCES)
    return "it is not executable. Use chmod +x, or name its interpreter with "
           "--run";
  if (error == ENOEXEC)
    return "it is no program for this system, and has no #! line. Add one, or "
           "use --run";
  if (error == ENOENT && fs::exists(command, ignored))
    return "its interpreter is missing. Check its #! line, which must not end "
           "in CRLF";
  return std::generic_category().message(error);
}

Transcript Watch(os::Child& child, double seconds,
                 const std::atomic<bool>& stop) {
  Transcript run;
  const cli::Stopwatch clock;
  std::optional<os::Child::Exit> exit;
  child.CloseInput();
  // What it has started may hold its streams open after its exit.
  for (bool more = true; more && !stop;) {
    const bool late = clock.seconds() >= seconds;
    exit = child.exit();
    const size_t before = run.output.size() + run.errors.size();
    const int wait = exit ? 0 : child.output_open() ? 20 : 1;
    child.Read(run.output, run.errors, std::chrono::milliseconds(wait));
    more = !late && (!exit || run.output.size() + run.errors.size() > before);
    for (std::string* text : {&run.output, &run.errors}) {
      if (text->size() > 2 * kKeptBytes)
        text->replace(kKeptBytes, text->size() - 2 * kKeptBytes, "\n...\n");
    }
  }
  if (stop) return {.ending = Verdict::kUnmarked};
  if (!exit) {
    run.ending = Verdict::kTimeout;
    run.fault =
        absl::StrCat("Timeout: it was still running after ", seconds, " s.");
  } else if (exit->number != 0) {
    run.ending = Verdict::kCrash;
    run.fault = absl::StrCat(
        exit->by_signal ? "Crash: it was killed by signal "
                        : "Crash: it exited with status ",
        exit->number,
        exit->by_signal && exit->number == 11 ? ", a bad memory access." : ".");
  }
  return run;
}

}  // namespace

std::vector<std::string> ParseTemplate(const std::string& text, bool has_query,
                                       bool needs_program) {
  std::vector<std::string> words;
  char quote = 0;
  bool in_word = false;
  for (const char c : text) {
    const bool parts_words = quote == 0 && absl::ascii_isspace(c);
    if (!std::exchange(in_word, !parts_words) && in_word) words.emplace_back();
    if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
      quote ^= c;
    } else if (in_word) {
      words.back() += c;
    }
  }
  cli::RefuseIf(quote != 0, "--run: a quote is never closed");
  for (std::string& word : words) {
    CheckWord(word, has_query);
    std::error_code ignored;
    if (&word == &words[0]) {
      const std::vector<std::string> files = os::FilesCalled(word);
      if (!files.empty()) word = fs::absolute(files.back()).string();
    } else if (HasAnyOf(word, "./\\") && fs::exists(word, ignored)) {
      // A bare word such as "run" may be the name of a file by chance.
      word = fs::absolute(word).string();
    }
  }
  for (const auto& [name, needed] : {std::pair("{file}", true),
                                     {"{query}", has_query},
                                     {"{program}", needs_program}}) {
    if (needed && !absl::StrContains(text, name))
      cli::UsageError(absl::StrCat("--run: it must have ", name));
  }
  return words;
}

absl::StatusOr<Transcript> RunCase(std::vector<std::string> words,
                                   const std::string& program, const Case& one,
                                   const std::string& file_name, double seconds,
                                   const std::atomic<bool>& stop) {
  std::error_code ignored;
  // An interpreter's complaint would pass for refusing an illegal board.
  if (!fs::exists(program, ignored))
    return Transcript{"", "", Verdict::kNotStarted,
                      "Not started: there is no such file or folder."};
  // The first call comes before any other thread has changed folder.
  static const fs::path temporary = fs::absolute(fs::temp_directory_path());
  std::random_device random;
  const fs::path folder =
      temporary /
      absl::StrCat("qubic-", absl::Hex(random()), absl::Hex(random()));
  if (!fs::create_directory(folder, ignored))
    return cli::SystemError(folder.string(), "make the folder");
  const absl::Cleanup remove = [&] { fs::remove_all(folder, ignored); };
  const std::string file = (folder / file_name).string();
  if (!(std::ofstream(file, std::ios::binary) << one.text << std::flush))
    return cli::SystemError(file, "write");
  for (std::string& word : words) {
    word = absl::StrReplaceAll(
        word,
        {{"{program}", program}, {"{file}", file}, {"{query}", one.query}});
  }
  const std::unique_ptr<os::Child> child =
      os::Child::RunIn(folder.string(), words);
  if (child != nullptr) return Watch(*child, seconds, stop);
  const int error = errno;
  if (error == EMFILE || error == ENFILE || error == EAGAIN || error == ENOMEM)
    return cli::SystemError(words[0], "start it");
  return Transcript{"", "", Verdict::kNotStarted,
                    absl::StrCat("Not started: ", Printable(words[0]), ": ",
                                 WhyNotStarted(words[0], error), ".")};
}

}  // namespace qubic::mark
