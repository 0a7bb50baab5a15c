#ifndef QUBIC_PROTOCOL_VERSION_H_
#define QUBIC_PROTOCOL_VERSION_H_

namespace qubic {

// "1.0.0".
const char* Version();

}  // namespace qubic

#endif  // QUBIC_PROTOCOL_VERSION_H_
