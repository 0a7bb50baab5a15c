#include "protocol/client_engine.h"

#include <algorithm>
#include <filesystem>
#include <system_error>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/formats/characters.h"
#include "engine/formats/words.h"
#include "engine/notation.h"
#include "protocol/version.h"

namespace qubic {
namespace {

using std::chrono::milliseconds;

// An engine that has not answered `ugi` by then may know only `uci`.
constexpr milliseconds kUgiWait{500};
constexpr milliseconds kQuitWait{500};
constexpr size_t kMostOptions = 1000;

// Far more than any search reports: 4 MiB, and 1 MiB for each second.
size_t OutputAllowance(Clock::duration elapsed) {
  const size_t seconds = elapsed / std::chrono::seconds(1);
  return (4 + seconds) << 20;
}

// A POSIX shell does not look for programs in the current folder.
absl::Status WithHintAtOwnFolder(const absl::Status& failure,
                                 std::string_view command) {
  const std::string program(TakeWord(command));
  std::error_code ignored;
  if (!absl::StartsWith(failure.message(), "exited with status 127") ||
      absl::StrContains(program, "/") ||
      !std::filesystem::is_regular_file(program, ignored)) {
    return failure;
  }
  return {failure.code(),
          absl::StrCat(failure.message(),
                       "; to run the file in this folder, write ./",
                       Printable(program))};
}

}  // namespace

std::pair<std::string_view, std::string_view> SplitOption(
    std::string_view option) {
  const size_t equals = option.find('=');
  if (equals == std::string_view::npos) return {Trimmed(option), ""};
  return {Trimmed(option.substr(0, equals)),
          Trimmed(option.substr(equals + 1))};
}

absl::StatusOr<std::unique_ptr<EngineClient>> EngineClient::Start(
    const std::string& command, const std::atomic<bool>* cancel,
    Clock::duration patience, LineListener listener) {
  absl::StatusOr<std::unique_ptr<ChildProcess>> process =
      ChildProcess::Start(command, cancel);
  if (!process.ok()) return process.status();
  std::unique_ptr<EngineClient> engine(
      new EngineClient(*std::move(process), patience, std::move(listener)));
  if (const absl::Status greeted = engine->Greet(); !greeted.ok()) {
    return WithHintAtOwnFolder(greeted, command);
  }
  return engine;
}

EngineClient::EngineClient(std::unique_ptr<ChildProcess> process,
                           Clock::duration patience, LineListener listener)
    : process_(std::move(process)),
      patience_(patience),
      listener_(std::move(listener)) {
  if (!listener_) listener_ = [](EngineStream, std::string_view) {};
  process_->WatchErrors([this](std::string_view line) {
    listener_(EngineStream::kErrors, line);
  });
}

EngineClient::~EngineClient() {
  if (idle_ && process_->WriteLine("quit", Clock::now()).ok()) {
    listener_(EngineStream::kInput, "quit");
    process_->Dismiss(Clock::now() + kQuitWait, [this](std::string_view line) {
      listener_(EngineStream::kOutput, line);
    });
  }
  process_->CollectErrors();
}

const OptionReply* EngineClient::FindOption(std::string_view name) const {
  for (const OptionReply& option : options_) {
    if (EqualsIgnoringCase(option.name, name)) return &option;
  }
  return nullptr;
}

int EngineClient::MateInMoves(int mate) const {
  if (!speaks_ugi_ || !has_our_conventions_) return mate;
  return mate > 0 ? mate - mate / 2 : mate / 2;
}

absl::Status EngineClient::SetOption(std::string_view name,
                                     std::string_view value) {
  const OptionReply* listed = FindOption(name);
  if (lists_options() && listed == nullptr) {
    return absl::InvalidArgumentError(absl::StrCat(
        "has no option '", Printable(name), "'; it has ",
        absl::StrJoin(options_, ", ",
                      [](std::string* out, const OptionReply& option) {
                        *out += option.name;
                      })));
  }
  const absl::StatusOr<std::string> spelling =
      listed != nullptr ? listed->Spelling(value) : std::string(value);
  if (!spelling.ok()) {
    return absl::InvalidArgumentError(
        absl::StrCat("takes ", spelling.status().message(), " for ",
                     listed->name, ", not ", Quoted(value)));
  }
  const std::string command =
      absl::StrCat("setoption name ", std::string(name),
                   spelling->empty() ? "" : " value ", *spelling);
  absl::Status status = Complete(command);
  if (!status.ok() || complaint_.empty()) return status;
  return absl::InvalidArgumentError(
      absl::StrCat("refused '", Printable(command), "': ", complaint_));
}

absl::Status EngineClient::SetOptions(
    const std::vector<std::string>& assignments) {
  for (const std::string_view text : assignments) {
    const auto [name, value] = SplitOption(text);
    if (absl::Status set = SetOption(name, value); !set.ok()) return set;
  }
  return absl::OkStatus();
}

absl::Status EngineClient::NewGame() {
  return Complete(speaks_ugi_ ? "uginewgame" : "ucinewgame");
}

absl::Status EngineClient::SetPosition(const Position& start,
                                       std::span<const Cell> moves) {
  std::string command = start == Position()
                            ? "position startpos"
                            : "position fen " + ToNotation(start);
  if (!moves.empty()) command += " moves";
  for (const Cell move : moves) absl::StrAppend(&command, " ", CellName(move));
  return Complete(command);
}

absl::Status EngineClient::Go(const GoRequest& request) {
  std::string command = request.solve ? "go solve" : "go";
  if (request.distance) command += " distance";
  if (request.clocks) {
    const char* x = speaks_ugi_ ? " p1" : " w";
    const char* o = speaks_ugi_ ? " p2" : " b";
    absl::StrAppend(&command, x, "time ", request.clocks->x.left.count(), o,
                    "time ", request.clocks->o.left.count(), x, "inc ",
                    request.clocks->x.increment.count(), o, "inc ",
                    request.clocks->o.increment.count());
  }
  if (request.movetime.count() > 0) {
    absl::StrAppend(&command, " movetime ", request.movetime.count());
  }
  if (request.depth > 0) absl::StrAppend(&command, " depth ", request.depth);
  if (request.nodes > 0) absl::StrAppend(&command, " nodes ", request.nodes);
  return Send(command);
}

absl::Status EngineClient::Stop() { return Send("stop"); }

absl::StatusOr<std::string> EngineClient::AwaitMove(
    Clock::time_point deadline, const InfoHandler& on_info) {
  while (true) {
    const absl::StatusOr<std::string> line = Read(deadline);
    if (!line.ok()) return line.status();
    if (std::optional<std::string> move = ParseBestMoveReply(*line)) {
      idle_ = true;
      return *std::move(move);
    }
    if (const std::optional<InfoReply> info = ParseInfoReply(*line)) {
      if (info->at_least) has_our_conventions_ = true;
      on_info(*info);
    }
  }
}

absl::Status EngineClient::Send(std::string_view command) {
  listener_(EngineStream::kInput, command);
  idle_ = false;
  asked_at_ = Clock::now();
  answer_bytes_ = 0;
  return process_->WriteLine(command, asked_at_ + patience_);
}

absl::StatusOr<std::string> EngineClient::Read(Clock::time_point deadline) {
  absl::StatusOr<std::string> line = process_->ReadLine(deadline);
  if (!line.ok()) return line;
  listener_(EngineStream::kOutput, *line);
  answer_bytes_ += line->size() + 1;
  if (answer_bytes_ > OutputAllowance(Clock::now() - asked_at_)) {
    return absl::ResourceExhaustedError("wrote megabytes without answering");
  }
  return line;
}

bool EngineClient::NoteGreeting(std::string_view line) {
  if (const std::optional<std::string> name = TextAfter("id name", line)) {
    name_ = Excerpt(*name);
  }
  if (TextAfter("id author", line) == kEngineAuthor)
    has_our_conventions_ = true;
  if (const std::optional<OptionReply> option = ParseOptionReply(line);
      option && options_.size() < kMostOptions && !HasOption(option->name)) {
    options_.push_back(*option);
  }
  const bool ugi = TextAfter("ugiok", line).has_value();
  if (!ugi && !TextAfter("uciok", line)) return false;
  speaks_ugi_ = ugi;
  return true;
}

absl::Status EngineClient::AwaitGreeting(Clock::time_point deadline) {
  while (true) {
    const absl::StatusOr<std::string> line = Read(deadline);
    if (!line.ok() || NoteGreeting(*line)) return line.status();
  }
}

absl::Status EngineClient::Greet() {
  const Clock::time_point start = Clock::now();
  absl::Status status = Send("ugi");
  if (status.ok())
    status = AwaitGreeting(start +
                           std::min<Clock::duration>(kUgiWait, patience_ / 2));
  if (absl::IsDeadlineExceeded(status)) {
    status = Send("uci");
    if (status.ok()) status = AwaitGreeting(start + patience_);
  }
  if (absl::IsDeadlineExceeded(status)) return ExplainSilence();
  return status.ok() ? Complete("") : status;
}

// A program that does not flush its output gives it up when it ends.
absl::Status EngineClient::ExplainSilence() {
  bool greeted = false;
  process_->Dismiss(Clock::now() + kQuitWait, [&](std::string_view line) {
    listener_(EngineStream::kOutput, line);
    greeted = NoteGreeting(line) || greeted;
  });
  return absl::DeadlineExceededError(absl::StrCat(
      "answered neither ugi nor uci", WithinPatience(),
      greeted ? ", but did once its input was closed, so it probably does not "
                "flush its output after each line"
              : ""));
}

std::string EngineClient::WithinPatience() const {
  return absl::StrCat(" within ",
                      std::chrono::duration<double>(patience_).count(), " s");
}

absl::Status EngineClient::Complete(std::string_view command) {
  complaint_.clear();
  absl::Status status = command.empty() ? absl::OkStatus() : Send(command);
  if (status.ok()) status = Send("isready");
  if (!status.ok()) return status;
  while (true) {
    const absl::StatusOr<std::string> line = Read(asked_at_ + patience_);
    if (absl::IsDeadlineExceeded(line.status())) {
      return absl::DeadlineExceededError("did not answer isready" +
                                         WithinPatience());
    }
    if (!line.ok()) return line.status();
    if (TextAfter("readyok", *line)) break;
    // An engine that was slow to start answers both greetings; the last counts.
    NoteGreeting(*line);
    if (const auto error = TextAfter("info string error:", *line)) {
      complaint_ = Excerpt(*error);
    }
  }
  idle_ = true;
  return absl::OkStatus();
}

}  // namespace qubic
