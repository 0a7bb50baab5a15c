#include "search/searcher.h"

#include <algorithm>
#include <future>
#include <new>
#include <optional>
#include <random>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "search/alpha_beta/alpha_beta.h"
#include "search/alpha_beta/score_table.h"
#include "search/analysis/root_moves.h"
#include "search/book.h"
#include "search/lookahead/lookahead.h"
#include "search/opening_table.h"
#include "search/play/play_run.h"
#include "search/play/search_control.h"
#include "search/play/skill.h"
#include "search/play/solve_run.h"
#include "search/play/time_plan.h"
#include "search/solver.h"
#include "search/support/cpu_path.h"
#include "search/support/start_thread.h"

namespace qubic {
namespace {

constexpr size_t kFewestTableBytes = size_t{1} << 20;

size_t TableBytes(const SearchOptions& options) {
  return static_cast<size_t>(options.hash_megabytes) << 20;
}

absl::Status Validate(const SearchOptions& options) {
  absl::Status status;
  const auto check = [&](const char* name, int64_t value, int low,
                         int64_t high) {
    if (value >= low && value <= high) return;
    status.Update(absl::InvalidArgumentError(absl::StrCat(
        name, " must be from ", low, " to ", high, ", not ", value)));
  };
  check("Hash", options.hash_megabytes, 1, kMaxHashMegabytes);
  check("Threads", options.threads, 1, kMaxThreads);
  check("MultiPV", options.multi_pv, 1, kCellCount);
  check("Move Overhead", options.move_overhead.count(), 0,
        kMaxMoveOverhead.count());
  check("Skill Level", options.skill_level, 0, kMaxSkillLevel);
  return status;
}

// The book wins with no search, whereas the opening table's faster win has to
// be proven again where the table ends. Play leaves the book for it only if
// that is sure to fit: a win this near takes a few thousand nodes.
bool MustKeepToTheBook(const Position& position, const SearchLimits& limits,
                       const std::optional<TimePlan>& plan) {
  constexpr int kLongestEasyWin = 14;
  constexpr uint64_t kAmpleNodes = 20'000;
  constexpr Milliseconds kAmpleTime{50};
  if (BookMove(position) == kNoCell) return false;
  const Distance fastest = BuiltInOpeningTable().LookUp(position).distance;
  return !fastest.Below({kLongestEasyWin + 1}) || limits.depth ||
         limits.nodes.value_or(kAmpleNodes) < kAmpleNodes ||
         (plan && plan->usual < kAmpleTime);
}

SearchReport FinishedGameReport(const Position& position) {
  SearchReport report;
  const ValueRange value = FinalValue(position);
  report.score = Score::Estimate(0, value);
  if (value.Is(Value::kWin)) report.score = Score::WinWithin(0);
  if (value.Is(Value::kLoss)) report.score = Score::LossWithin(0);
  if (value.decisive()) report.distance = Distance::Exactly(0);
  return report;
}

}  // namespace

class Searcher::Impl {
 public:
  const SearchOptions& options() const { return options_; }
  SearchControl& control() { return control_; }

  absl::Status SetOptions(const SearchOptions& options) {
    Wait();
    if (absl::Status status = Validate(options); !status.ok()) return status;
    if (TableBytes(options) != TableBytes(options_)) {
      std::optional<Tables> tables = Tables::Create(TableBytes(options));
      if (!tables) {
        return absl::ResourceExhaustedError(absl::StrCat(
            "cannot allocate a hash of ", options.hash_megabytes, " MB"));
      }
      tables_ = std::move(tables);
      table_bytes_ = TableBytes(options);
    }
    if (options.threads != options_.threads) threads_ = options.threads;
    options_ = options;
    return absl::OkStatus();
  }

  void Clear() {
    Wait();
    if (!tables_) return;
    tables_->scores->Clear();
    tables_->solver->Clear();
  }

  void Start(const Position& position, const SearchLimits& limits,
             SearchCallbacks callbacks) {
    Begin(limits);
    running_ =
        StartThread([this, position, limits, callbacks = std::move(callbacks)] {
          Run(position, limits, callbacks);
        });
  }

  SearchReport Search(const Position& position, const SearchLimits& limits,
                      const SearchCallbacks& callbacks) {
    Begin(limits);
    return Run(position, limits, callbacks);
  }

  void Wait() {
    if (running_.valid()) running_.get();
  }

  bool EndsWithin(Milliseconds time) const {
    return !running_.valid() ||
           running_.wait_for(time) == std::future_status::ready;
  }

 private:
  // All that the hash pays for.
  struct Tables {
    std::unique_ptr<ScoreTable> scores;
    std::unique_ptr<AlphaBeta> alpha_beta;
    std::unique_ptr<Solver> solver;

    static std::optional<Tables> Create(size_t bytes) {
      auto scores = ScoreTable::Create(bytes / 4);
      auto solver = Solver::Create({.hash_bytes = bytes - bytes / 4});
      if (!scores.ok() || !solver.ok()) return std::nullopt;
      auto alpha_beta = std::make_unique<AlphaBeta>(**scores);
      return Tables{*std::move(scores), std::move(alpha_beta),
                    *std::move(solver)};
    }
  };

  void Begin(const SearchLimits& limits) {
    Wait();
    control_.Begin(limits);
  }

  SearchReport Run(const Position& position, const SearchLimits& limits,
                   const SearchCallbacks& callbacks) {
    const Clock::time_point start = Clock::now();
    if (callbacks.on_begin) callbacks.on_begin();
    SearchReport report = position.finished()
                              ? FinishedGameReport(position)
                              : Think(position, limits, callbacks);
    report.elapsed = std::chrono::duration_cast<std::chrono::microseconds>(
        Clock::now() - start);
    if (limits.infinite || limits.ponder) {
      const bool holding = !control_.Poll().stopped;
      if (holding && callbacks.on_progress && !report.variations.empty()) {
        callbacks.on_progress(report);
      }
      control_.AwaitRelease();
    }
    if (callbacks.on_finish) callbacks.on_finish(report);
    return report;
  }

  SearchReport Think(const Position& position, SearchLimits limits,
                     const SearchCallbacks& callbacks) {
    limits.moves &= position.empty();
    if (limits.moves == 0) limits.moves = position.empty();
    const auto plan = PlanTime(position, limits, options_.move_overhead);
    const bool analysing = limits.solve || limits.mate_plies;
    const int level = analysing ? kMaxSkillLevel : options_.skill_level;
    if (level <= kTopCasualLevel)
      return ThinkCasually(position, limits, plan, level);

    if (!tables_) {
      table_bytes_ = TableBytes(options_);
      threads_ = options_.threads;
    }
    // A machine that is short of memory still gets a move.
    while (table_bytes_ >= kFewestTableBytes) {
      try {
        if (!lookahead_) lookahead_ = QUBIC_HOT(NewLookahead)();
        if (!tables_) tables_ = Tables::Create(table_bytes_);
        if (!tables_) {
          table_bytes_ /= 2;
          continue;
        }
        SearchReport report =
            ThinkDeeply(position, limits, plan, level, callbacks);
        report.shortage = Shortage();
        return report;
      } catch (const std::bad_alloc&) {
        tables_.reset();
        lookahead_.reset();
        if (threads_ == 1) table_bytes_ /= 2;
        threads_ = (threads_ + 1) / 2;
      }
    }
    lookahead_.reset();
    SearchReport report =
        ThinkCasually(position, limits, plan, kTopCasualLevel);
    report.shortage = absl::StrCat("short of memory, so played at level ",
                                   kTopCasualLevel, ", not ", level);
    return report;
  }

  std::string Shortage() const {
    if (table_bytes_ == TableBytes(options_) && threads_ == options_.threads)
      return "";
    return absl::StrCat("short of memory, so searched with Hash ",
                        table_bytes_ >> 20, " and Threads ", threads_, ", not ",
                        options_.hash_megabytes, " and ", options_.threads);
  }

  SearchReport ThinkDeeply(const Position& position, SearchLimits limits,
                           const std::optional<TimePlan>& plan, int level,
                           const SearchCallbacks& callbacks) {
    const bool analysing = limits.solve || limits.mate_plies;
    Solver* solver = tables_->solver.get();
    std::optional<std::mt19937_64> random;
    if (level < kMaxSkillLevel) {
      solver = nullptr;
      if (options_.seed != 0) random = RandomFor(position, options_.seed);
      limits.depth =
          std::min(limits.depth.value_or(kCellCount), SkillDepth(level));
    }
    RootMoves root(position, limits.moves, options_.multi_pv,
                   random ? &*random : nullptr);
    const bool book_alone = options_.own_book && solver != nullptr &&
                            !analysing && options_.multi_pv == 1 &&
                            MustKeepToTheBook(position, limits, plan);
    if (book_alone) root.Learn({Value::kWin, Value::kWin}, BookMove(position));
    tables_->solver->set_use_book(options_.own_book && !book_alone);
    tables_->solver->set_spare_threads(options_.spare_threads);
    const SearchContext context{*tables_->scores,
                                *tables_->alpha_beta,
                                solver,
                                *lookahead_,
                                control_,
                                beside_,
                                solver != nullptr ? threads_ : 1,
                                limits,
                                plan,
                                callbacks.on_progress};
    if (limits.solve) return SolveRun(context, std::move(root)).Finish();
    if (limits.mate_plies) {
      const int moves = (std::clamp(*limits.mate_plies, 0, kCellCount) + 1) / 2;
      return MateRun(context, std::move(root), moves).Finish();
    }
    return PlayRun(context, std::move(root)).Finish();
  }

  SearchReport ThinkCasually(const Position& position,
                             const SearchLimits& limits,
                             const std::optional<TimePlan>& plan, int level) {
    const SearchControl::State state = control_.Poll();
    Budget budget{.stop = &control_.changed()};
    if (plan && state.clock_start) {
      budget.deadline = *state.clock_start + plan->usual;
    }
    SearchReport report;
    report.variations =
        CasualOpinion(position, limits.moves, level, options_.seed, budget);
    report.nodes = report.variations.size();
    report.variations.resize(
        std::min<size_t>(report.variations.size(), options_.multi_pv));
    report.score = report.variations.front().score;
    report.depth = 1;
    report.selective_depth = 1;
    return report;
  }

  SearchOptions options_;
  std::optional<Tables> tables_;
  // What is in use, which may be less than the options ask for.
  size_t table_bytes_ = 0;
  int threads_ = 1;
  std::unique_ptr<Lookahead> lookahead_;
  SearchControl control_;
  HelperThreads beside_;
  std::future<void> running_;
};

Searcher::Searcher() : impl_(std::make_unique<Impl>()) {}

// Unlike Wait, this does not throw what the search has.
Searcher::~Searcher() {
  Stop();
  while (!EndsWithin(std::chrono::seconds(1))) {
  }
}

const SearchOptions& Searcher::options() const { return impl_->options(); }

absl::Status Searcher::SetOptions(const SearchOptions& options) {
  return impl_->SetOptions(options);
}

void Searcher::Clear() { impl_->Clear(); }

void Searcher::Start(const Position& position, const SearchLimits& limits,
                     SearchCallbacks callbacks) {
  impl_->Start(position, limits, std::move(callbacks));
}

SearchReport Searcher::Search(const Position& position,
                              const SearchLimits& limits,
                              const SearchCallbacks& callbacks) {
  return impl_->Search(position, limits, callbacks);
}

void Searcher::Stop() { impl_->control().Stop(); }
void Searcher::PonderHit() { impl_->control().PonderHit(); }
void Searcher::Wait() { impl_->Wait(); }

bool Searcher::EndsWithin(Milliseconds time) const {
  return impl_->EndsWithin(time);
}

}  // namespace qubic
