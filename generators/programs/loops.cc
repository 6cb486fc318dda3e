// Counted loops, with any start, step and comparison.

#include <algorithm>

#include "generators/programs/features.h"
#include "generators/programs/scope.h"

namespace hlofuzz {
namespace {

constexpr int kMostTrips = 6;

struct Counter {
  bool Continues(Real value) const {
    const Real a = limit_is_first ? limit : value,
               b = limit_is_first ? value : limit;
    const std::array holds = {a<b, a <= b, a> b, a >= b, a != b, a == b};
    return holds[direction];
  }

  // Soon, and with no overflow.
  bool Ends() const {
    const auto fits = [&](Real n) {
      return n >= type->lowest() && n <= type->highest();
    };
    Real value = start;
    for (int trips = 0;
         trips <= kMostTrips && fits(value) && fits(limit) && fits(step);
         ++trips) {
      if (!Continues(value)) return true;
      value = opcode == 0   ? value + step
              : opcode == 1 ? value - step
                            : value * step;
    }
    return false;
  }

  static constexpr const char* kDirections[] = {"LT", "LE", "GT",
                                                "GE", "NE", "EQ"};
  static constexpr const char* kOpcodes[] = {"add", "subtract", "multiply"};

  const NumberType* type;
  Real start = 0, step = 1, limit = 2;
  int direction = 0;
  int opcode = 0;
  bool limit_is_first = false;
};

Counter DrawCounter(Scope& scope) {
  Sampler& sampler = scope.sampler();
  const NumberType* type = scope.DrawIndexType();
  for (int tries = 0; tries < 8; ++tries) {
    Counter counter = {type};
    if (sampler.Chance(60)) counter.start = sampler.Between(-8, 8);
    if (sampler.Chance(8))
      counter.start += sampler.Chance(50) ? type->highest() : type->lowest();
    if (sampler.Chance(55)) counter.step = sampler.Between(-3, 4);
    counter.limit = counter.start + sampler.Between(-7, 9);
    if (sampler.Chance(55))
      counter.direction = sampler.Draw(std::size(Counter::kDirections));
    if (sampler.Chance(20)) counter.opcode = sampler.Between(1, 2);
    counter.limit_is_first = sampler.Chance(15);
    if (counter.Ends() &&
        (counter.Continues(counter.start) || sampler.Chance(30)))
      return counter;
  }
  return {type};
}

class Loop {
 public:
  Loop(Scope& scope, const Value& x)
      : scope_(scope), sampler_(scope.sampler()), counter_(DrawCounter(scope)) {
    Values carried = {x};
    for (int count = sampler_.Draw(4); count > 0; --count) {
      carried.push_back(sampler_.Chance(50)
                            ? scope.Obtain(sampler_.Pick(carried))
                            : scope.Pick());
    }
    if (sampler_.Chance(10)) carried.clear();
    const bool carries_limit = sampler_.Chance(20);
    if (carries_limit)
      carried.push_back(scope.Scalar(counter_.type, counter_.limit));
    counter_index_ = sampler_.Draw(carried.size() + !carries_limit);
    carried.insert(carried.begin() + counter_index_,
                   scope.Scalar(counter_.type, counter_.start));
    if (carries_limit) limit_index_ = carried.size() - 1;
    shapes_.assign(carried.begin(), carried.end());
    initial_ = scope.Tuple(carried);
  }

  Value Add() {
    const ComputationId condition = AddCondition(), body = AddBody();
    return scope_.SomeElements(
        scope_.Add({.operands = {initial_},
                    .opcode = "while",
                    .shape = TupleShapeOf(shapes_),
                    .callees = {{"condition", condition}, {"body", body}}}),
        shapes_);
  }

 private:
  ComputationId AddCondition() {
    Scope test(scope_, Scope::Role::kCallee);
    const InstructionId state = test.TupleParameter(shapes_);
    Values sides = {test.Element(state, counter_index_, {counter_.type}),
                    limit_index_ < 0
                        ? test.Scalar(counter_.type, counter_.limit)
                        : test.Element(state, limit_index_, {counter_.type})};
    if (counter_.limit_is_first) std::swap(sides[0], sides[1]);
    const ArrayShape pred = {FindNumberType("pred")};
    Value goes_on =
        test.Emit("compare", pred, sides,
                  {{"direction", Counter::kDirections[counter_.direction]}});
    if (sampler_.Wants(feature::kEffect)) AddEffect(test, sides[0]);
    if (sampler_.Chance(10)) {
      const int other = sampler_.Draw(shapes_.size());
      goes_on = test.Emit(
          "and", pred,
          {goes_on,
           test.Coerce(test.Element(state, other, shapes_[other]), pred)});
    }
    test.Finish(goes_on.id);
    return test.id();
  }

  ComputationId AddBody() {
    Scope body(scope_, Scope::Role::kCallee);
    const InstructionId state = body.TupleParameter(shapes_);
    Values next;
    for (size_t i = 0; i < shapes_.size(); ++i)
      next.push_back(body.Element(state, i, shapes_[i]));
    const Values current = next;
    for (int i = 0; i < std::ssize(next); ++i) {
      if (i == counter_index_ || i == limit_index_ || sampler_.Chance(40))
        continue;
      next[i] = NextValue(body, current, current[i]);
    }
    Values operands = {current[counter_index_],
                       body.Scalar(counter_.type, counter_.step)};
    if (counter_.opcode != 1 && sampler_.Chance(20))
      std::swap(operands[0], operands[1]);
    next[counter_index_] =
        body.Emit(Counter::kOpcodes[counter_.opcode], operands[0], operands);
    if (sampler_.Wants(feature::kEffect)) AddEffect(body, body.Pick());
    body.Finish(body.Tuple(next));
    return body.id();
  }

  Value NextValue(Scope& body, const Values& current, const Value& old) {
    if (sampler_.Chance(20)) return body.Obtain(old);
    // Another counter.
    if (old.type->is_integer() && old.rank() == 0 && sampler_.Chance(50)) {
      return body.Emit("add", old,
                       {old, body.Scalar(old.type, sampler_.Between(-2, 3))});
    }
    const Value source = sampler_.Pick(current);
    body.Offer(source.id, source);
    body.Grow(sampler_.Draw(3));
    const Value made = body.Coerce(body.values().back(), old);
    return sampler_.Chance(70) ? body.Coerce(Combine(body, old, made), old)
                               : made;
  }

  Scope& scope_;
  Sampler& sampler_;
  Counter counter_;
  int counter_index_;
  int limit_index_ = -1;
  Shapes shapes_;
  InstructionId initial_;
};

}  // namespace

Result AddLoop(Scope& scope, const Value& x) {
  if (scope.depth() > 1 || scope.is_pure()) return std::nullopt;
  return Loop(scope, x).Add();
}

}  // namespace hlofuzz
