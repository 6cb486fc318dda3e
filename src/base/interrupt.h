#ifndef HLOFUZZ_BASE_INTERRUPT_H_
#define HLOFUZZ_BASE_INTERRUPT_H_

namespace hlofuzz {

// From now on, the first SIGINT or SIGTERM only sets a flag, so that work can
// wind down and be saved. A later one ends the program.
void CatchInterrupts();
bool Interrupted();

}  // namespace hlofuzz

#endif  // HLOFUZZ_BASE_INTERRUPT_H_
