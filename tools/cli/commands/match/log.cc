#include "tools/cli/commands/match/log.h"

#include <array>
#include <chrono>
#include <ctime>
#include <filesystem>
#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/formats/characters.h"
#include "tools/cli/console.h"
#include "tools/cli/files.h"

namespace qubic::match {
namespace {

// Past this, lines are written with the engine's number for its name.
constexpr size_t kMostBytesKeptBack = size_t{1} << 20;

// "2025-01-31 12:00:00.123". Not for two threads at once.
std::string LocalTimeText() {
  const auto now = std::chrono::system_clock::now();
  const std::time_t seconds = std::chrono::system_clock::to_time_t(now);
  std::array<char, 64> text{};
  std::strftime(text.data(), text.size(), "%Y-%m-%d %H:%M:%S.",
                std::localtime(&seconds));
  const int64_t milliseconds =
      now.time_since_epoch() / std::chrono::milliseconds(1);
  return absl::StrCat(text.data(),
                      absl::Dec(milliseconds % 1000, absl::kZeroPad3));
}

}  // namespace

std::string MarkedLine(EngineStream stream, std::string_view line) {
  constexpr std::array kMarks = {"> ", "< ", "! "};
  return kMarks[static_cast<int>(stream)] + Printable(line);
}

void Log::Declare(CLI::App& app) {
  app.add_option(
         "--log", path_,
         "Add to FILE every line to and from each engine, and its stderr")
      ->type_name("FILE");
}

void Log::MakePathAbsolute() {
  if (path_ && path_ != "-" && !path_->empty())
    path_ = std::filesystem::absolute(*path_).string();
}

void Log::Add(const std::string& game, int engine, EngineStream stream,
              std::string_view line) {
  if (!path_) return;
  const std::lock_guard lock(mutex_);
  waiting_.push_back({absl::StrCat(LocalTimeText(), "\t", heading_, game),
                      static_cast<size_t>(engine), MarkedLine(stream, line)});
  waiting_bytes_ += sizeof(Entry) + line.size();
  if (!names_.empty() || waiting_bytes_ > kMostBytesKeptBack) WriteWaiting();
}

void Log::BeginMatch(const std::string& heading) {
  const std::lock_guard lock(mutex_);
  heading_ = heading;
  names_.clear();
}

void Log::SetNames(const std::vector<EngineSettings>& engines) {
  if (!path_) return;
  const std::lock_guard lock(mutex_);
  names_.clear();
  for (const EngineSettings& engine : engines)
    names_.push_back(engine.ShownName());
  WriteWaiting();
}

absl::Status Log::status() const {
  const std::lock_guard lock(mutex_);
  return status_;
}

void Log::WriteWaiting() {
  std::string text;
  for (const auto& [time_and_game, engine, line] :
       std::exchange(waiting_, {})) {
    const bool named = engine < names_.size() && !names_[engine].empty();
    absl::StrAppend(
        &text, time_and_game, "\t",
        named ? names_[engine] : absl::StrCat("engine ", engine + 1), "\t",
        line, "\n");
  }
  waiting_bytes_ = 0;
  if (!status_.ok()) return;
  if (path_ == "-") {
    cli::Print(text);
    return;
  }
  if (!file_.is_open()) file_.open(*path_, std::ios::binary | std::ios::app);
  // At once, so that the log can be followed, and survives a kill.
  if (!(file_ << text << std::flush))
    status_ = cli::SystemError(*path_, "write");
}

}  // namespace qubic::match
