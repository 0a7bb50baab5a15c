// qubic train-guide: makes search/guide_weights.inc.
#include <algorithm>
#include <cstdint>
#include <memory>
#include <random>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "search/cpu.h"
#include "search/guide_lessons.h"
#include "search/guide_weights.h"
#include "search/hot/guide_training.h"
#include "search/inquiry.h"
#include "search/proof_table.h"
#include "tools/cli/command.h"
#include "tools/cli/console.h"
#include "tools/cli/files.h"
#include "tools/cli/json.h"

namespace qubic {
namespace {

std::string GuideSource(GuideWeights& guide) {
  std::string text = "// Written by `qubic train-guide`; see docs/solver.md.\n";
  int count = 0;
  for (const float weight : guide.Flat()) {
    absl::StrAppendFormat(&text, "%.3f,", weight);
    if (++count % GuideNet::kChannels == 0) text += '\n';
  }
  return text;
}

class TrainGuide : public cli::Command {
  void Declare(cli::Options& options) override {
    options.Add("--out FILE", &out_, "Where to write the weights").Required();
    options.Add("--rounds N", &rounds_, "Rounds of solving and fitting")
        .Range(1, 1000);
    options
        .Add("--nodes N", &nodes_,
             "Solver nodes in the last round; the first have fewer")
        .Range(1e4, 1e12);
    options.Add("--seed N", &seed_, "Seed of the games and the fit");
    cli::DeclareJson(options, &json_);
  }

  int Run() override {
    auto table = ProofTable::Create(size_t{64} << 20);
    if (!table.ok()) return cli::Fail(table.status());
    // With all weights 0 the solver is plain proof-number search.
    const auto guide = std::make_unique<GuideWeights>();
    Inquiry inquiry(*std::move(table), *guide);
    std::mt19937_64 random(seed_);
    std::vector<Lesson> lessons;
    for (int round = 1; round <= rounds_; ++round) {
      constexpr uint64_t kHardest = 2048;
      constexpr float kRate = 0.01F;
      const size_t old_count = lessons.size();
      const int halvings = std::min(rounds_ - round, 20);
      CollectLessons(inquiry, std::max<uint64_t>(nodes_ >> halvings, 1),
                     kHardest, random, lessons);
      // The guide has not seen the new lessons, so they test the last fit.
      const double loss = QUBIC_HOT(GuideLoss)(
          *guide, std::span(lessons).subspan(old_count), nullptr);
      QUBIC_HOT(RandomiseGuide)(*guide, random);
      QUBIC_HOT(FitGuide)
      (*guide, lessons, round == rounds_ ? 40 : 20, kRate, random);
      const absl::Status status =
          cli::WriteFileAtomically(out_, GuideSource(*guide));
      if (!status.ok()) return cli::Fail(status);
      Report(round, lessons.size(), loss);
    }
    return cli::kExitDone;
  }

  void Report(int round, uint64_t lessons, double loss) const {
    if (json_) {
      cli::PrintJson(cli::Json::Object(
          {{"round", round}, {"lessons", lessons}, {"loss", loss}}));
    } else {
      cli::Print(absl::StrFormat(
          "round %d: %d lessons; loss on the new ones before fitting %.4f\n",
          round, lessons, loss));
    }
  }

  std::string out_;
  int rounds_ = 5;
  uint64_t nodes_ = 40'000'000;
  uint64_t seed_ = 1;
  bool json_ = false;
};

const cli::Registration kTrainGuide(
    {.name = "train-guide",
     .summary = "Train the network that steers the solver",
     .details = "For developers. It starts from nothing, and learns from what "
                "the solver\n"
                "finds in seeded random games.",
     .example = "qubic train-guide --out search/guide_weights.inc"},
    cli::Make<TrainGuide>);

}  // namespace
}  // namespace qubic
