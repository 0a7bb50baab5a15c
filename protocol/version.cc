#include "protocol/version.h"

namespace qubic {

const char* Version() { return QUBIC_VERSION; }

}  // namespace qubic
