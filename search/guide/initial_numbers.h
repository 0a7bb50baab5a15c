// Turns the guide's outputs into first proof numbers.
#pragma once

#include <cstdint>

#include "engine/cell.h"
#include "search/guide/channels.h"
#include "search/guide/guide.h"
#include "search/proof_numbers.h"
#include "search/support/cpu_path.h"

QUBIC_HOT_BEGIN

// Sizes are of trees, and the larger a proof, the more of it transposes.
inline constexpr float kSizePower = 0.8F;
// The powers of the chance, times log2(e). An unlikely win is put off the most,
// since refuting it means proving a draw, which is expensive.
inline constexpr float kWinChancePower = 3.5F;
inline constexpr float kHoldChancePower = 1.44F;

// A proof number is a power of the proof's estimated size, divided by a power
// of the chance that the proof exists.
class InitialNumbers {
 public:
  InitialNumbers(const GuidePass& pass, bool attacking) {
    const float success_power = attacking ? kWinChancePower : kHoldChancePower;
    const float failure_power = attacking ? kHoldChancePower : kWinChancePower;
    for (int i = 0; i < kCellCount / kLanes; ++i) {
      const auto output = [&](int which) {
        return reinterpret_cast<const Lanes*>(pass.outputs[which])[i];
      };
      const Lanes minus_log_chance = Softplus(-output(kLogOdds));
      success_[i] = Exp2(output(kSuccessSize) * kSizePower +
                         minus_log_chance * success_power);
      failure_[i] = Exp2(output(kFailureSize) * kSizePower +
                         (minus_log_chance + output(kLogOdds)) * failure_power);
    }
  }

  ProofNumbers operator[](Cell move) const {
    return {success_[move / kLanes][move % kLanes],
            failure_[move / kLanes][move % kLanes]};
  }

 private:
  using Integers = int32_t __attribute__((vector_size(sizeof(Lanes))));

  // Close to ln(1 + e^x).
  static Lanes Softplus(Lanes x) {
    const Lanes bend = Max(3.0F - Max(x, -x), Lanes{});
    return Max(x, Lanes{}) + bend * bend * 0.077F;
  }

  // Within 6% of 2^x, kept between 1 and 2^60, by writing a float's bits.
  static Lanes Exp2(Lanes x) {
    const Lanes exponent = Min(Max(x, Lanes{}), Lanes{} + 60.0F) + 127.0F;
    return reinterpret_cast<Lanes>(
        __builtin_convertvector(exponent * float{1 << 23}, Integers));
  }

  Lanes success_[kCellCount / kLanes];
  Lanes failure_[kCellCount / kLanes];
};

QUBIC_HOT_END
