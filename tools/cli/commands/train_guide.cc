// qubic train-guide: makes search/guide/guide_weights.inc.
#include <cstdint>
#include <numeric>
#include <span>
#include <string>

#include "absl/strings/str_format.h"
#include "search/guide/guide_weights.h"
#include "search/solve/proof_table.h"
#include "search/training/guide_trainer.h"
#include "tools/cli/command.h"
#include "tools/cli/console.h"
#include "tools/cli/files.h"
#include "tools/cli/json.h"

namespace qubic {
namespace {

std::string GuideSource(std::string text, GuideWeights& guide) {
  int count = 0;
  for (const float weight : guide.Flat()) {
    absl::StrAppendFormat(&text, "%.3f,", weight);
    if (++count % GuideNet::kChannels == 0) text += '\n';
  }
  return text;
}

class TrainGuide : public cli::Command {
  void Declare(CLI::App& app) override {
    app.add_option("--out", out_, "Where to write the weights")
        ->type_name("FILE")
        ->required();
    app.add_option("--rounds", rounds_, "Rounds of solving and fitting")
        ->transform(cli::Whole(1, 100000));
    app.add_option("--nodes", nodes_, "Solver nodes in each round")
        ->transform(cli::Whole(10'000, INT64_MAX));
    app.add_option("--seed", seed_, "Seed of the games and the fit")
        ->transform(cli::Whole());
    app.add_flag("--distance", bounded_,
                 "Train the guide for distances, not the one for values");
    cli::DeclareJson(app, json_);
  }

  int Run() override {
    cli::OrFail(cli::CheckOutput(out_));
    GuideTrainer trainer(cli::OrFail(ProofTable::Create(size_t{64} << 20)),
                         seed_, bounded_);
    std::string heading = absl::StrFormat(
        "// Written by `qubic train-guide%s --rounds %d --nodes %d --seed "
        "%d`.\n",
        bounded_ ? " --distance" : "", rounds_, nodes_, seed_);
    for (int round = 1; round <= rounds_; ++round) {
      const double loss = trainer.RunRound(
          nodes_, static_cast<float>(round - 1) / static_cast<float>(rounds_));
      if (round == 1) {
        // By this a test sees quickly whether training still goes the same way.
        const std::span<float> weights = trainer.weights().Flat();
        absl::StrAppendFormat(
            &heading, "// After round 1 their sum was %.6f.\n",
            std::accumulate(weights.begin(), weights.end(), 0.0));
      }
      cli::OrFail(cli::WriteFileAtomically(
          out_, GuideSource(heading, trainer.weights())));
      const uint64_t samples = trainer.samples_made();
      cli::PrintResult(
          json_, {{"round", round}, {"lessons", samples}, {"loss", loss}},
          absl::StrFormat(
              "round %d: %d samples; loss on the new ones before fitting %.4f",
              round, samples, loss));
    }
    return cli::kExitDone;
  }

  std::string out_;
  int rounds_ = 800;
  uint64_t nodes_ = 200'000;
  uint64_t seed_ = 1;
  bool bounded_ = false;
  bool json_ = false;
};

const cli::Registration kTrainGuide(
    {.name = "train-guide",
     .summary = "Train the network that steers the solver",
     .details = "For developers. It starts from nothing, and learns from what "
                "the solver\n"
                "finds in seeded random games.",
     .example = "qubic train-guide --out search/guide/guide_weights.inc"},
    cli::Make<TrainGuide>);

}  // namespace
}  // namespace qubic
