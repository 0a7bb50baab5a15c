// qubic bench: a repeatable node count, and the speed.
#include <chrono>

#include "protocol/replies.h"
#include "search/searcher.h"
#include "tools/cli/command.h"
#include "tools/cli/console.h"
#include "tools/cli/json.h"

namespace qubic {
namespace {

class Bench : public cli::Command {
  void Declare(CLI::App& app) override { cli::DeclareJson(app, json_); }

  int Run() override {
    const BenchResult result = RunBench();
    if (json_) {
      cli::PrintJson(cli::Json::object(
          {{"nodes", result.nodes},
           {"alpha_beta", result.alpha_beta_nodes},
           {"solver", result.solver_nodes},
           {"whole_search", result.whole_search_nodes},
           {"seconds",
            std::chrono::duration<double>(result.elapsed).count()}}));
    } else {
      cli::Print(protocol::BenchReply(result));
    }
    return cli::kExitDone;
  }

  bool json_ = false;
};

const cli::Registration kBench(
    {.name = "bench",
     .summary = "Search fixed positions and print the node count and speed",
     .details = "The count is the same on every run, processor and compiler.",
     .example = "qubic bench"},
    cli::Make<Bench>);

}  // namespace
}  // namespace qubic
