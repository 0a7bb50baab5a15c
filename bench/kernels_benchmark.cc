// The scalar and the vector threat kernels, alone and inside the search for the
// shortest forced sequence. Both are built for the same instruction set here.
#if defined(__x86_64__) && !defined(__APPLE__)
#define QUBIC_HOT_AVX2
#endif

#include <benchmark/benchmark.h>

#include <iostream>
#include <vector>

#include "engine/position_list.h"
#include "search/support/cpu_path.h"
#include "search/threats/sequence_finder.h"
#include "search/threats/threat_kernels.h"

QUBIC_HOT_BEGIN
namespace {

std::vector<ListedPosition> SequenceSuite() {
  return ReadPositionList(QUBIC_SOURCE_DIR "/positions/suites/sequences.txt")
      .value();
}

template <typename Kernel>
void WholeBoard(benchmark::State& state) {
  const std::vector<ListedPosition> suite = SequenceSuite();
  while (state.KeepRunningBatch(std::ssize(suite))) {
    for (const ListedPosition& listed : suite) {
      benchmark::DoNotOptimize(
          Kernel::Survey(Kernel::From(listed.position.own()),
                         Kernel::From(listed.position.other())));
    }
  }
}

template <typename Kernel>
void EveryEmptyCell(benchmark::State& state) {
  const std::vector<ListedPosition> suite = SequenceSuite();
  while (state.KeepRunningBatch(std::ssize(suite))) {
    for (const ListedPosition& listed : suite) {
      const auto own = Kernel::From(listed.position.own());
      const auto other = Kernel::From(listed.position.other());
      for (const Cell cell : CellsOf(listed.position.empty())) {
        benchmark::DoNotOptimize(Kernel::GainsAt(cell, own, other));
      }
    }
  }
}

template <typename Kernel>
void ShortestSequence(benchmark::State& state) {
  const std::vector<ListedPosition> suite = SequenceSuite();
  while (state.KeepRunningBatch(std::ssize(suite))) {
    BasicSequenceFinder<Kernel> finder;
    for (const ListedPosition& listed : suite) {
      benchmark::DoNotOptimize(
          finder.FindShortest(listed.position.own(), listed.position.other()));
    }
  }
}

}  // namespace
QUBIC_HOT_END

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
#if defined(QUBIC_HOT_AVX2)
  namespace hot = qubic::avx2;
  if (!qubic::UsesAvx2()) {
    std::cerr << "error: this benchmark needs a processor with AVX2\n";
    return 1;
  }
  BENCHMARK(hot::WholeBoard<hot::VectorKernel>);
  BENCHMARK(hot::EveryEmptyCell<hot::VectorKernel>);
  BENCHMARK(hot::ShortestSequence<hot::VectorKernel>);
#else
  namespace hot = qubic::portable;
#endif
  BENCHMARK(hot::WholeBoard<hot::ScalarKernel>);
  BENCHMARK(hot::EveryEmptyCell<hot::ScalarKernel>);
  BENCHMARK(hot::ShortestSequence<hot::ScalarKernel>);
  benchmark::RunSpecifiedBenchmarks();
  return 0;
}
