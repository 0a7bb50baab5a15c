#include "search/searcher.h"

#include <algorithm>
#include <future>
#include <memory>
#include <new>
#include <optional>
#include <random>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "search/alpha_beta/alpha_beta.h"
#include "search/alpha_beta/score_table.h"
#include "search/analysis/root_moves.h"
#include "search/book.h"
#include "search/lookahead/lookahead.h"
#include "search/opening_table.h"
#include "search/play/search_control.h"
#include "search/play/skill.h"
#include "search/play/solve_run.h"
#include "search/play/time_plan.h"
#include "search/solver.h"
#include "search/support/cpu_path.h"
#include "search/support/start_thread.h"

namespace qubic {
namespace {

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

SearchReport RunAsAsked(const SearchContext& context, RootMoves root) {
  if (context.limits.solve) return SolveRun(context, std::move(root)).Finish();
  if (const std::optional<int> plies = context.limits.mate_plies) {
    const int moves = (std::clamp(*plies, 0, kCellCount) + 1) / 2;
    return MateRun(context, std::move(root), moves).Finish();
  }
  return PlayRun(context, std::move(root)).Finish();
}

}  // namespace

// All that a search needs memory for, and keeps for the next one.
struct SearchMemory {
  std::unique_ptr<ScoreTable> scores;
  std::unique_ptr<Solver> solver;
  AlphaBeta alpha_beta{*scores};
  std::unique_ptr<Lookahead> lookahead = QUBIC_HOT(NewLookahead)();

  // Null if the tables cannot be had.
  static std::unique_ptr<SearchMemory> Create(int megabytes) {
    const size_t bytes = static_cast<size_t>(megabytes) << 20;
    auto scores = ScoreTable::Create(bytes / 4);
    auto solver = Solver::Create({.hash_bytes = bytes - bytes / 4});
    if (!scores.ok() || !solver.ok()) return nullptr;
    return std::unique_ptr<SearchMemory>(
        new SearchMemory{*std::move(scores), *std::move(solver)});
  }
};

struct Searcher::Impl {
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
      const bool holding = !control.Poll().stopped;
      if (holding && callbacks.on_progress && !report.variations.empty()) {
        callbacks.on_progress(report);
      }
      control.AwaitRelease(limits.infinite);
    }
    if (callbacks.on_finish) callbacks.on_finish(report);
    return report;
  }

  SearchReport Think(const Position& position, SearchLimits limits,
                     const SearchCallbacks& callbacks) {
    limits.moves &= position.empty();
    if (limits.moves == 0) limits.moves = position.empty();
    const auto plan = PlanTime(position, limits, options.move_overhead);
    const bool analysing = limits.solve || limits.mate_plies;
    const int level = analysing ? kMaxSkillLevel : options.skill_level;
    if (level <= kTopCasualLevel)
      return ThinkCasually(position, limits, plan, level);

    if (!memory) {
      megabytes = options.hash_megabytes;
      threads = options.threads;
    }
    // A machine that is short of memory still gets a move.
    while (megabytes > 0) {
      try {
        if (!memory) memory = SearchMemory::Create(megabytes);
        if (memory)
          return ThinkDeeply(position, limits, plan, level, callbacks);
        megabytes /= 2;
      } catch (const std::bad_alloc&) {
        memory.reset();
        if (threads == 1) megabytes /= 2;
        threads = (threads + 1) / 2;
      }
    }
    SearchReport report =
        ThinkCasually(position, limits, plan, kTopCasualLevel);
    report.shortage = absl::StrCat("short of memory, so played at level ",
                                   kTopCasualLevel, ", not ", level);
    return report;
  }

  SearchReport ThinkDeeply(const Position& position, SearchLimits limits,
                           const std::optional<TimePlan>& plan, int level,
                           const SearchCallbacks& callbacks) {
    const bool analysing = limits.solve || limits.mate_plies;
    Solver* solver = memory->solver.get();
    std::optional<std::mt19937_64> random;
    if (level < kMaxSkillLevel) {
      solver = nullptr;
      if (options.seed != 0) random = RandomFor(position, options.seed);
      limits.depth =
          std::min(limits.depth.value_or(kCellCount), SkillDepth(level));
    }
    RootMoves root(position, limits.moves, options.multi_pv,
                   random ? &*random : nullptr);
    const bool book_alone = options.own_book && solver != nullptr &&
                            !analysing && options.multi_pv == 1 &&
                            MustKeepToTheBook(position, limits, plan);
    if (book_alone) root.Learn({Value::kWin, Value::kWin}, BookMove(position));
    memory->solver->set_use_book(options.own_book && !book_alone);
    memory->solver->set_spare_threads(options.spare_threads);
    const SearchContext context{memory->alpha_beta,
                                solver,
                                *memory->lookahead,
                                control,
                                beside,
                                solver != nullptr ? threads : 1,
                                limits,
                                plan,
                                callbacks.on_progress};
    SearchReport report = RunAsAsked(context, std::move(root));
    if (megabytes != options.hash_megabytes || threads != options.threads) {
      report.shortage = absl::StrCat(
          "short of memory, so searched with Hash ", megabytes, " and Threads ",
          threads, ", not ", options.hash_megabytes, " and ", options.threads);
    }
    return report;
  }

  SearchReport ThinkCasually(const Position& position,
                             const SearchLimits& limits,
                             const std::optional<TimePlan>& plan, int level) {
    const SearchControl::State state = control.Poll();
    Budget budget{.stop = &control.changed()};
    if (plan && state.clock_start) {
      budget.deadline = *state.clock_start + plan->usual;
    }
    std::vector<Variation> moves =
        CasualOpinion(position, limits.moves, level, options.seed, budget);
    const size_t judged = moves.size();
    moves.resize(std::min<size_t>(judged, options.multi_pv));
    return {.variations = moves,
            .score = moves.front().score,
            .depth = 1,
            .selective_depth = 1,
            .nodes = judged};
  }

  SearchOptions options;
  std::unique_ptr<SearchMemory> memory;
  // What is in use, which may be less than the options ask for.
  int megabytes = 0;
  int threads = 1;
  SearchControl control;
  HelperThreads beside;
};

Searcher::Searcher() : impl_(std::make_unique<Impl>()) {}
Searcher::~Searcher() { Stop(); }

const SearchOptions& Searcher::options() const { return impl_->options; }

absl::Status Searcher::SetOptions(const SearchOptions& wanted) {
  Wait();
  if (absl::Status status = Validate(wanted); !status.ok()) return status;
  if (wanted.hash_megabytes != options().hash_megabytes) {
    auto memory = SearchMemory::Create(wanted.hash_megabytes);
    if (!memory) {
      return absl::ResourceExhaustedError(absl::StrCat(
          "cannot allocate a hash of ", wanted.hash_megabytes, " MB"));
    }
    impl_->memory = std::move(memory);
    impl_->megabytes = wanted.hash_megabytes;
  }
  if (wanted.threads != options().threads) impl_->threads = wanted.threads;
  impl_->options = wanted;
  return absl::OkStatus();
}

void Searcher::Clear() {
  Wait();
  if (!impl_->memory) return;
  impl_->memory->scores->Clear();
  impl_->memory->solver->Clear();
}

void Searcher::Start(const Position& position, const SearchLimits& limits,
                     SearchCallbacks callbacks) {
  Wait();
  impl_->control.Begin(limits.ponder);
  running_ =
      StartThread([this, position, limits, callbacks = std::move(callbacks)] {
        impl_->Run(position, limits, callbacks);
      });
}

SearchReport Searcher::Search(const Position& position,
                              const SearchLimits& limits,
                              const SearchCallbacks& callbacks) {
  Wait();
  impl_->control.Begin(limits.ponder);
  return impl_->Run(position, limits, callbacks);
}

void Searcher::Stop() { impl_->control.Stop(); }
void Searcher::PonderHit() { impl_->control.PonderHit(); }

void Searcher::Wait() {
  if (running_.valid()) running_.get();
}

bool Searcher::EndsWithin(Milliseconds time) const {
  return !running_.valid() ||
         running_.wait_for(time) == std::future_status::ready;
}

}  // namespace qubic
