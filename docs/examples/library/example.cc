#include <cstdio>

#include "engine/notation.h"
#include "search/solver.h"

int main(int argc, char** argv) {
  const auto position = qubic::ParseNotation(argc > 1 ? argv[1] : "");
  const auto solver = qubic::Solver::Create();
  if (!position.ok() || position->finished() || !solver.ok()) return 1;
  std::puts(qubic::ValueName((*solver)->Solve(*position).value));
}
