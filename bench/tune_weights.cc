// Trains the alpha-beta search's weights on positions that the solver labels.
//
//   tune_weights COUNT SEED > search/alpha_beta/weights.h
#include <array>
#include <cmath>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "engine/position_list.h"
#include "engine/symmetry.h"
#include "search/alpha_beta/evaluation.h"
#include "search/alpha_beta/patterns.h"
#include "search/solver.h"
#include "search/teaching/quiet_games.h"
#include "tools/cli/console.h"

namespace qubic {
namespace {

constexpr uint64_t kNodesPerLabel = 2000;
constexpr int kEpochs = 30;
// Scores are this many times the log-odds of the mover's result.
constexpr double kValueScale = 200;
constexpr double kUrgencyScale = 100;

struct CellFeatures {
  int pattern;
  int blank_lines;
};

struct Example {
  std::vector<CellFeatures> cells;  // The empty ones.
  int blank_lines = 0;
  double result = 0;  // 1, 0.5 or 0; the middle of the range if unsettled.
  int best = -1;      // In `cells`: a move that is proven to win or to hold.
};

Example ExampleOf(const Position& position, const Solution& solution) {
  const portable::Evaluation seen(portable::Stars::Of(position.own()),
                                  portable::Stars::Of(position.other()));
  Example example;
  for (const Cell cell : CellsOf(position.empty())) {
    if (cell == solution.move && solution.value.at_least != Value::kLoss) {
      example.best = static_cast<int>(example.cells.size());
    }
    example.cells.push_back({seen.pattern(cell), seen.blank_lines(cell)});
    example.blank_lines += seen.blank_lines(cell);
  }
  example.blank_lines /= kSide;  // Each was counted at all of its cells.
  example.result = 0.5 + 0.25 * (static_cast<int>(solution.value.at_least) +
                                 static_cast<int>(solution.value.at_most));
  return example;
}

// Distinct under symmetry, from each other and from the suites.
absl::StatusOr<std::vector<Example>> Label(size_t count, uint64_t seed) {
  std::set<Position> seen;
  absl::Status status;
  const auto take = [&](const ListEntry& entry) {
    status.Update(entry.listed.status());
    if (status.ok()) seen.insert(Canonical(entry.listed->position).position);
    return status.ok();
  };
  for (const char* suite : {"end", "middle", "early", "opening"}) {
    status.Update(ReadList(
        absl::StrCat(QUBIC_SOURCE_DIR "/positions/suites/", suite, ".txt"),
        {take, [](const Warning& warning) { cli::Warn(warning); }}));
  }
  if (!status.ok()) return status;
  const auto solver =
      Solver::Create({.hash_bytes = size_t{16} << 20, .use_book = false});
  if (!solver.ok()) return solver.status();
  QuietGames games(seed);
  std::vector<Example> examples;
  while (examples.size() < count) {
    const Position position = games.Next(games.Between(5, 34));
    if (!seen.insert(Canonical(position).position).second) continue;
    (*solver)->Clear();
    examples.push_back(ExampleOf(
        position, (*solver)->Solve(position, {.nodes = kNodesPerLabel})));
  }
  return examples;
}

// A pattern's weight is the sum of three parameters: its own, and one for each
// side's reach. So a rare pattern borrows from its common relatives.
class Model {
 public:
  static constexpr int kMoverReach = kPatternCount;
  static constexpr int kWaiterReach = kMoverReach + Reach::kKinds;
  static constexpr int kBlankLine = kWaiterReach + Reach::kKinds;
  static constexpr int kConstant = kBlankLine + 1;

  double operator[](int parameter) const { return values_[parameter]; }
  double Pattern(int pattern) const {
    double weight = 0;
    for (const int part : PartsOf(pattern)) weight += values_[part];
    return weight;
  }

  void Blame(int parameter, double slope) { slopes_[parameter] += slope; }
  void BlamePattern(int pattern, double slope) {
    for (const int part : PartsOf(pattern)) slopes_[part] += slope;
  }

  // One step of Adam, on the slopes since the last.
  void Step(double rate) {
    for (int index = 0; index <= kConstant; ++index) {
      const double decay = index < kPatternCount ? 0.05 : 0.001;
      const double slope = slopes_[index] + decay * values_[index];
      means_[index] += 0.1 * (slope - means_[index]);
      squares_[index] += 0.01 * (slope * slope - squares_[index]);
      values_[index] -=
          rate * means_[index] / (std::sqrt(squares_[index]) + 1e-6);
    }
    slopes_ = {};
  }

  std::string ToSource(const char* name, double scale) const {
    std::string text =
        absl::StrCat("inline constexpr PatternWeights ", name, " = {{");
    for (int pattern = 0; pattern < kPatternCount; ++pattern) {
      absl::StrAppendFormat(&text, "%s%4d,",
                            pattern % Reach::kKinds == 0 ? "\n    " : "",
                            std::lround(scale * Pattern(pattern)));
    }
    return text + absl::StrFormat("\n}, %d, %d};\n",
                                  std::lround(scale * values_[kBlankLine]),
                                  std::lround(scale * values_[kConstant]));
  }

 private:
  using Parameters = std::array<double, kConstant + 1>;

  static std::array<int, 3> PartsOf(int pattern) {
    return {pattern, kMoverReach + pattern / Reach::kKinds,
            kWaiterReach + pattern % Reach::kKinds};
  }

  Parameters values_{};
  Parameters slopes_{};
  Parameters means_{};
  Parameters squares_{};
};

// Each of these returns an example's cross-entropy, and adds up its slopes.
double ValueLoss(Model& model, const Example& example) {
  double logit =
      model[Model::kConstant] + model[Model::kBlankLine] * example.blank_lines;
  for (const CellFeatures& cell : example.cells) {
    logit += model.Pattern(cell.pattern);
  }
  const double error = 1 / (1 + std::exp(-logit)) - example.result;
  model.Blame(Model::kConstant, error);
  model.Blame(Model::kBlankLine, error * example.blank_lines);
  for (const CellFeatures& cell : example.cells) {
    model.BlamePattern(cell.pattern, error);
  }
  return std::log1p(std::exp(logit)) - example.result * logit;
}

double UrgencyLoss(Model& model, const Example& example) {
  if (example.best < 0) return 0;
  std::vector<double> odds;
  double total = 0;
  for (const CellFeatures& cell : example.cells) {
    odds.push_back(std::exp(model.Pattern(cell.pattern) +
                            model[Model::kBlankLine] * cell.blank_lines));
    total += odds.back();
  }
  for (int index = 0; index < static_cast<int>(odds.size()); ++index) {
    const double error = odds[index] / total - (index == example.best ? 1 : 0);
    model.BlamePattern(example.cells[index].pattern, error);
    model.Blame(Model::kBlankLine, error * example.cells[index].blank_lines);
  }
  return -std::log(odds[example.best] / total);
}

// The last tenth of the examples is held out, to report on.
Model Fit(const std::vector<Example>& examples, const char* name,
          double (*loss)(Model&, const Example&)) {
  constexpr size_t kBatch = 64;
  const size_t training = examples.size() * 9 / 10;
  const auto held_out_loss = [&](Model copy) {
    double sum = 0;
    for (size_t index = training; index < examples.size(); ++index) {
      sum += loss(copy, examples[index]);
    }
    return sum / static_cast<double>(examples.size() - training);
  };
  Model model;
  for (int epoch = 0; epoch < kEpochs; ++epoch) {
    for (size_t index = 0; index < training; ++index) {
      loss(model, examples[index]);
      if ((index + 1) % kBatch == 0)
        model.Step(0.005 * (kEpochs - epoch) / kEpochs);
    }
  }
  cli::Note(absl::StrFormat("%s: held-out loss %.4f, from %.4f", name,
                            held_out_loss(model), held_out_loss(Model())));
  return model;
}

int Tune(size_t count, uint64_t seed) {
  const auto examples = Label(count, seed);
  if (!examples.ok()) return cli::Fail(examples.status());
  cli::Print(absl::StrCat(
      "// Written by `tune_weights ", count, " ", seed,
      "` from positions that the solver labelled.\n"
      "// Rows go by the mover's reach, and columns by the opponent's.\n"
      "#pragma once\n\n"
      "#include \"search/alpha_beta/patterns.h\"\n\nnamespace qubic {\n\n"
      "// clang-format off\n",
      Fit(*examples, "value", ValueLoss).ToSource("kValueWeights", kValueScale),
      Fit(*examples, "urgency", UrgencyLoss)
          .ToSource("kUrgencyWeights", kUrgencyScale),
      "// clang-format on\n\n}  // namespace qubic\n"));
  return cli::kExitDone;
}

}  // namespace
}  // namespace qubic

int main(int argc, char** argv) {
  uint64_t count = 0;
  uint64_t seed = 0;
  if (argc != 3 || !absl::SimpleAtoi(argv[1], &count) || count < 100 ||
      !absl::SimpleAtoi(argv[2], &seed)) {
    qubic::cli::Note("usage: tune_weights COUNT SEED, with a COUNT from 100");
    return qubic::cli::kExitUsage;
  }
  return qubic::Tune(count, seed);
}
