// How well the guide fits some samples, and how it could fit them better.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

#include "search/guide/channels.h"
#include "search/guide/guide.h"
#include "search/guide/initial_numbers.h"
#include "search/threats/line_sets.h"
#include "search/training/exact_math.h"
#include "search/training/guide_trainer.h"

QUBIC_HOT_BEGIN
namespace {

constexpr int kRounds = GuideNet::kRounds;
using OutputSlopes = std::array<float, kGuideOutputs>;

// Cross-entropy for the chance, and a Huber loss for the size that applies. An
// unanswered label counts for less.
float LabelLoss(const GuidePass& pass, const TrainingSample::Label& label,
                OutputSlopes& slopes) {
  constexpr float kSizeWeight = 0.2F;
  constexpr float kHuberBend = 2;
  const float weight = label.answered ? 1 : 0.4F;
  const float odds = pass.outputs[kLogOdds][label.move];
  slopes[kLogOdds] = weight * (exact::Chance(odds) - label.chance);
  float loss =
      weight * (std::max(odds, 0.0F) - odds * label.chance -
                exact::kLn2 * exact::Log2(exact::Chance(std::abs(odds))));
  for (const int output : {kSuccessSize, kFailureSize}) {
    const bool success = output == kSuccessSize;
    const float share =
        weight * kSizeWeight * (success ? label.chance : 1 - label.chance);
    const float error = pass.outputs[output][label.move] -
                        (success ? label.success_size : label.failure_size);
    const float pull = std::clamp(error, -kHuberBend, kHuberBend);
    slopes[output] = share * pull;
    loss += share * pull * (error - pull / 2);
  }
  return loss;
}

// What a race is expected to cost, beyond its winner's cost, if the moves are
// chosen at random but mostly by their proof numbers.
float RaceLoss(const GuidePass& pass, const TrainingSample& sample,
               std::span<OutputSlopes> slopes) {
  constexpr float kRaceWeight = 1.5F;
  // A move's share is this power of its proof number, inverted.
  constexpr float kSharpness = 2.9F;
  const float chance_power =
      sample.question.attacking ? kWinChancePower : kHoldChancePower;
  const std::span labels(sample.labels.data(), sample.label_count);
  std::array<float, TrainingSample::kMostLabels> chances{};
  std::array<float, TrainingSample::kMostLabels> shares{};
  std::array<float, TrainingSample::kMostLabels> numbers{};  // As log2.
  float least_number = kNever;
  float least_cost = kNever;
  for (size_t i = 0; i < labels.size(); ++i) {
    chances[i] = exact::Chance(pass.outputs[kLogOdds][labels[i].move]);
    numbers[i] = kSizePower * pass.outputs[kSuccessSize][labels[i].move] -
                 chance_power * exact::kLn2 * exact::Log2(chances[i]);
    least_number = std::min(least_number, numbers[i]);
    least_cost = std::min(least_cost, labels[i].success_size);
  }
  float all = 0;
  float expected = 0;
  for (size_t i = 0; i < labels.size(); ++i) {
    shares[i] = exact::Exp2(kSharpness * (least_number - numbers[i]));
    all += shares[i];
    expected += shares[i] * labels[i].success_size;
  }
  expected /= all;
  for (size_t i = 0; i < labels.size(); ++i) {
    const float slope = kRaceWeight * kSharpness * exact::kLn2 * shares[i] /
                        all * (expected - labels[i].success_size);
    slopes[i][kSuccessSize] = slope * kSizePower;
    slopes[i][kLogOdds] = slope * chance_power * (chances[i] - 1);
  }
  return kRaceWeight * (expected - least_cost);
}

// GuidePass::Run in reverse: from the slopes of the outputs to the weights'.
class Backward {
 public:
  Backward(const GuidePass& pass, const GuideNet& net, GuideNet& gradient)
      : pass_(pass), net_(net), gradient_(gradient) {}

  void AddOutputs(Cell cell, const OutputSlopes& slopes) {
    for (int output = 0; output < kGuideOutputs; ++output) {
      const float slope = slopes[output];
      gradient_.out_bias[output] += slope;
      (pass_.cells[kRounds][cell] * slope).AddTo(gradient_.cell_out[output]);
      (pass_.summary * slope).AddTo(gradient_.summary_out[output]);
      cells_[cell] += Channels::Of(net_.cell_out[output]) * slope;
      summary_ += Channels::Of(net_.summary_out[output]) * slope;
    }
    labelled_ |= Bit(cell);
  }

  void Finish() {
    for (int round = kRounds - 1; round >= 0; --round) {
      const Bitboard where = round == kRounds - 1 ? labelled_ : pass_.empty;
      Channels context{};
      for (const Cell cell : CellsOf(where)) {
        cells_[cell] = cells_[cell].Where(pass_.cells[round + 1][cell]);
        context += cells_[cell];
      }
      if (round == kRounds - 1) ThroughSummary(context);
      ThroughRound(round);
    }
    for (const Cell cell : CellsOf(pass_.empty)) {
      cells_[cell].AddTo(gradient_.pattern[pass_.patterns[cell]]);
      if (Contains(pass_.flagged, cell))
        cells_[cell].AddTo(gradient_.only_safe);
      if (pass_.horizon_row >= 0)
        cells_[cell].AddTo(gradient_.horizon_to_cells[pass_.horizon_row]);
    }
  }

 private:
  // Back through `output = sum of rows[i] * input[i]`.
  static Channels ThroughRows(const Channels& slope, const Channels& input,
                              const GuideNet::Row* rows,
                              GuideNet::Row* row_slopes) {
    alignas(32) GuideNet::Row input_slope;
    for (int i = 0; i < GuideNet::kChannels; ++i) {
      (slope * input[i]).AddTo(row_slopes[i]);
      input_slope[i] = (slope * Channels::Of(rows[i])).Sum();
    }
    return Channels::Of(input_slope);
  }

  void ThroughSummary(const Channels& context) {
    summary_ += ThroughRows(context, pass_.summary, net_.summary_to_cells,
                            gradient_.summary_to_cells);
    summary_ = summary_.Where(pass_.summary);
    summary_.AddTo(gradient_.summary_bias);
    if (pass_.horizon_row >= 0)
      summary_.AddTo(gradient_.horizon_to_summary[pass_.horizon_row]);
  }

  void ThroughRound(int round) {
    const GuideNet::Round& weights = net_.rounds[round];
    GuideNet::Round& slopes = gradient_.rounds[round];
    const Channels pooled =
        ThroughRows(summary_, pass_.line_sums[round], net_.summary[round],
                    gradient_.summary[round]) *
        GuidePass::kSumScale;
    GuidePass::LineValues inputs{};
    for (int kind = 0; kind < GuideNet::kLineKinds; ++kind) {
      ForEachLine(pass_.lines_of_kind[kind], [&](int line) {
        const Channels& value = pass_.lines[round][line];
        const Channels echo = GuidePass::SumAlong(line, cells_);
        (echo * value).AddTo(slopes.echo[kind]);
        const Channels slope =
            (echo * Channels::Of(weights.echo[kind]) + pooled).Where(value);
        slope.AddTo(slopes.bias[kind]);
        (slope * GuidePass::SumAlong(line, pass_.cells[round]))
            .AddTo(slopes.gain[kind]);
        inputs[line] = slope * Channels::Of(weights.gain[kind]);
      });
    }
    GuidePass::SumAround(
        pass_.empty, inputs, [&](Cell cell, const Channels& sum) {
          (cells_[cell] * pass_.cells[round][cell]).AddTo(slopes.keep);
          cells_[cell] = cells_[cell] * Channels::Of(weights.keep) + sum;
        });
  }

  const GuidePass& pass_;
  const GuideNet& net_;
  GuideNet& gradient_;
  GuidePass::CellValues cells_{};
  Channels summary_{};
  Bitboard labelled_ = 0;
};

}  // namespace

double GuideLoss(const GuideWeights& guide,
                 std::span<const TrainingSample> samples,
                 GuideWeights* gradient) {
  GuidePass pass{};
  double loss = 0;
  size_t labels = 0;
  for (const TrainingSample& sample : samples) {
    pass.Run(guide, ProofNode::Of(sample.question), sample.safe_moves);
    std::array<OutputSlopes, TrainingSample::kMostLabels> slopes{};
    if (sample.raced) {
      loss += RaceLoss(pass, sample, slopes);
    } else {
      for (int i = 0; i < sample.label_count; ++i)
        loss += LabelLoss(pass, sample.labels[i], slopes[i]);
    }
    labels += sample.label_count;
    if (gradient == nullptr) continue;
    const bool attacking = sample.question.attacking;
    Backward backward(pass, guide.For(attacking),
                      attacking ? gradient->attacking : gradient->defending);
    for (int i = 0; i < sample.label_count; ++i) {
      backward.AddOutputs(sample.labels[i].move, slopes[i]);
    }
    backward.Finish();
  }
  return loss / static_cast<double>(std::max<size_t>(labels, 1));
}

QUBIC_HOT_END
