#ifndef QUBIC_PROTOCOL_VERSION_H_
#define QUBIC_PROTOCOL_VERSION_H_

namespace qubic {

// Such as "1.1.0".
const char* Version();

}  // namespace qubic

#endif  // QUBIC_PROTOCOL_VERSION_H_
