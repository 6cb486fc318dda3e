// How a program that links hlofuzz adds a pass of its own:
//
//   const bool kRegistered = hlofuzz::RegisterPass<MyPass>(any, arguments);

#ifndef HLOFUZZ_SUBJECT_XLA_PASS_REGISTRY_H_
#define HLOFUZZ_SUBJECT_XLA_PASS_REGISTRY_H_

#include <functional>
#include <memory>
#include <string>

#include "xla/hlo/pass/hlo_pass_interface.h"

namespace hlofuzz {

using PassFactory = std::function<std::unique_ptr<xla::HloPassInterface>()>;

// Call it before hlofuzz::Main. The pass goes by its name(), and replaces an
// earlier one of that name. `focus` is as in PassInfo: for example "loops",
// which every program for the pass then has.
// Returns true, so that it can initialise a constant.
bool RegisterPassFactory(PassFactory factory, const std::string& focus = "");

// Each run gets a new object, made of these arguments.
template <typename Pass, typename... Arguments>
bool RegisterPass(Arguments... arguments) {
  return RegisterPassFactory(
      [=] { return std::make_unique<Pass>(arguments...); });
}

// Null if there is none of that name. Layout assignment needs the module that
// it will run on.
std::unique_ptr<xla::HloPassInterface> NewPass(
    const std::string& name, xla::HloModule* module = nullptr);

}  // namespace hlofuzz

#endif  // HLOFUZZ_SUBJECT_XLA_PASS_REGISTRY_H_
