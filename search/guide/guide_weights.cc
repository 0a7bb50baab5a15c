#include "search/guide/guide_weights.h"

namespace qubic {
namespace {

alignas(GuideWeights) constexpr float kWeights[] = {
#include "search/guide/guide_weights.inc"
};
static_assert(sizeof(kWeights) == sizeof(GuideWeights));

alignas(GuideWeights) constexpr float kBoundedWeights[] = {
#include "search/guide/bounded_weights.inc"
};
static_assert(sizeof(kBoundedWeights) == sizeof(GuideWeights));

}  // namespace

const GuideWeights& BuiltInGuide(bool bounded) {
  const float* weights = bounded ? kBoundedWeights : kWeights;
  return *reinterpret_cast<const GuideWeights*>(weights);
}

}  // namespace qubic
