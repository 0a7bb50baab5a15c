#include "search/guide/guide_weights.h"

namespace qubic {
namespace {

alignas(GuideWeights) constexpr float kWeights[] = {
#include "search/guide/guide_weights.inc"
};
static_assert(sizeof(kWeights) == sizeof(GuideWeights));

}  // namespace

const GuideWeights& BuiltInGuide() {
  return *reinterpret_cast<const GuideWeights*>(kWeights);
}

}  // namespace qubic
