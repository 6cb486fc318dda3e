// Counted loops, with any start, step and comparison.

#include <algorithm>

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
  Dice& dice = scope.dice();
  const NumberType* type = scope.DrawIndexType();
  for (int tries = 0; tries < 8; ++tries) {
    Counter counter = {type};
    if (dice.Chance(60)) counter.start = dice.Between(-8, 8);
    if (dice.Chance(8))
      counter.start += dice.Chance(50) ? type->highest() : type->lowest();
    if (dice.Chance(55)) counter.step = dice.Between(-3, 4);
    counter.limit = counter.start + dice.Between(-7, 9);
    if (dice.Chance(55))
      counter.direction = dice.Draw(std::size(Counter::kDirections));
    if (dice.Chance(20)) counter.opcode = dice.Between(1, 2);
    counter.limit_is_first = dice.Chance(15);
    if (counter.Ends() && (counter.Continues(counter.start) || dice.Chance(30)))
      return counter;
  }
  return {type};
}

class Loop {
 public:
  Loop(Scope& scope, const Value& x)
      : scope_(scope), dice_(scope.dice()), counter_(DrawCounter(scope)) {
    Values carried = {x};
    for (int count = dice_.Draw(4); count > 0; --count) {
      carried.push_back(dice_.Chance(50) ? scope.Obtain(dice_.Pick(carried))
                                         : scope.Pick());
    }
    if (dice_.Chance(10)) carried.clear();
    const bool carries_limit = dice_.Chance(20);
    if (carries_limit)
      carried.push_back(scope.Scalar(counter_.type, counter_.limit));
    counter_index_ = dice_.Draw(carried.size() + !carries_limit);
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
    if (dice_.Wants(Feature::kEffect)) AddEffect(test, sides[0]);
    if (dice_.Chance(10)) {
      const int other = dice_.Draw(shapes_.size());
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
      if (i == counter_index_ || i == limit_index_ || dice_.Chance(40))
        continue;
      next[i] = NextValue(body, current, current[i]);
    }
    Values operands = {current[counter_index_],
                       body.Scalar(counter_.type, counter_.step)};
    if (counter_.opcode != 1 && dice_.Chance(20))
      std::swap(operands[0], operands[1]);
    next[counter_index_] =
        body.Emit(Counter::kOpcodes[counter_.opcode], operands[0], operands);
    if (dice_.Wants(Feature::kEffect)) AddEffect(body, body.Pick());
    body.Finish(body.Tuple(next));
    return body.id();
  }

  Value NextValue(Scope& body, const Values& current, const Value& old) {
    if (dice_.Chance(20)) return body.Obtain(old);
    // Another counter.
    if (old.type->is_integer() && old.rank() == 0 && dice_.Chance(50)) {
      return body.Emit("add", old,
                       {old, body.Scalar(old.type, dice_.Between(-2, 3))});
    }
    const Value source = dice_.Pick(current);
    body.Offer(source.id, source);
    body.Grow(dice_.Draw(3));
    const Value made = body.Coerce(body.values().back(), old);
    return dice_.Chance(70) ? body.Coerce(Combine(body, old, made), old) : made;
  }

  Scope& scope_;
  Dice& dice_;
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
