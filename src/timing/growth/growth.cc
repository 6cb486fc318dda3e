#include "timing/growth/growth.h"

#include <cmath>
#include <set>

namespace hlofuzz::timing {
namespace {

// For noise, and for a module that outgrows the caches.
constexpr double kMarginOfExponent = 0.55;
// What is quicker at the largest size matters to nobody, and is mostly noise.
constexpr double kLeastJudgedSeconds = 0.1;
constexpr double kEnoughSeconds = 0.2;
// For all the operations of one reading, where they cannot be run apart.
constexpr double kEnoughSecondsTogether = 3;

double Slope(const Curve::value_type& a, const Curve::value_type& b,
             double Reading::* figure) {
  constexpr double kLeast = 1e-6;
  return std::log(std::max(b.second.*figure, kLeast) /
                  std::max(a.second.*figure, kLeast)) /
         std::log(static_cast<double>(b.first) / a.first);
}

// Twice in a row, and with times that can be trusted.
bool IsPlainlyLinear(const Curve& curve) {
  constexpr double kLeastSeconds = 0.04, kMostSlope = 1.2;
  if (curve.size() < 3 || curve.rbegin()->second.seconds < kLeastSeconds)
    return false;
  const auto large = curve.rbegin(), middle = std::next(large),
             small = std::next(middle);
  return std::max(Slope(*small, *middle, &Reading::seconds),
                  Slope(*middle, *large, &Reading::seconds)) < kMostSlope;
}

// Even if it were to grow with the square from here.
bool StaysQuick(const Curve& curve, const Family& family) {
  const auto& [size, reading] = *curve.rbegin();
  return family.step >= 2 &&
         reading.seconds *
                 std::pow(static_cast<double>(family.most_size) / size, 2) <
             kLeastJudgedSeconds;
}

bool IsWorthMore(const Curve& curve, const Family& family) {
  if (curve.size() < 3) return true;
  const Reading& last = curve.rbegin()->second;
  return last.seconds < kEnoughSeconds &&
         last.seconds_in_all < 2 * kEnoughSeconds && !IsPlainlyLinear(curve) &&
         !StaysQuick(curve, family);
}

class Survey {
 public:
  Survey(Probe& probe, const Family& family, const Wanted& wanted,
         const std::function<void(int)>& on_size)
      : probe_(probe), family_(family), wanted_(wanted), on_size_(on_size) {}

  absl::Status Climb() {
    for (int size = family_.least_size, last = 0; size <= family_.most_size;
         last = std::exchange(
             size, static_cast<int>(std::ceil(size * family_.step)))) {
      const Wanted goes_on = [&](const std::string& operation) {
        const auto curve = curves_.find(operation);
        return last == 0
                   ? wanted_(operation)
                   : curve != curves_.end() && curve->second.contains(last) &&
                         IsWorthMore(curve->second, family_);
      };
      if (last > 0 && std::ranges::none_of(curves_, [&](const auto& curve) {
            return goes_on(curve.first);
          }))
        break;
      HLOFUZZ_ASSIGN_OR_RETURN(const double unasked_seconds,
                               Read(size, goes_on));
      if (unasked_seconds > kEnoughSecondsTogether) break;
    }
    return absl::OkStatus();
  }

  // A stall of the machine would look like growth, so the sizes that count are
  // measured again.
  absl::Status Confirm() {
    std::map<int, std::set<std::string>> suspects;
    for (const auto& [operation, curve] : curves_) {
      const std::optional<Exponents> exponents = FitExponents(curve);
      if (!exponents || !exponents->is_excessive()) continue;
      for (auto point = std::prev(curve.end(), 3); point != curve.end();
           ++point)
        suspects[point->first].insert(operation);
    }
    for (const auto& of_size : suspects) {
      HLOFUZZ_RETURN_IF_ERROR(
          Read(of_size.first, [&](const std::string& operation) {
            return of_size.second.contains(operation);
          }).status());
    }
    return absl::OkStatus();
  }

  std::vector<Growth> Result() const {
    std::vector<Growth> all;
    all.reserve(curves_.size());
    for (const auto& [operation, curve] : curves_) {
      const std::optional<Exponents> exponents = FitExponents(curve);
      const bool has_reached_end =
          curve.rbegin()->first * family_.step > family_.most_size;
      all.push_back({operation, curve, exponents,
                     exponents || has_reached_end || IsPlainlyLinear(curve) ||
                         StaysQuick(curve, family_)});
    }
    return all;
  }

 private:
  // Gives the time that went on operations that weren't asked for.
  absl::StatusOr<double> Read(int size, const Wanted& asked) {
    on_size_(size);
    HLOFUZZ_ASSIGN_OR_RETURN(const Readings readings,
                             probe_.Read(family_.write(size), asked));
    double unasked_seconds = 0;
    for (const auto& [operation, reading] : readings) {
      if (!asked(operation)) unasked_seconds += reading.seconds;
      if (!wanted_(operation)) continue;
      Reading& kept =
          curves_[operation].try_emplace(size, reading).first->second;
      kept.seconds = std::min(kept.seconds, reading.seconds);
    }
    return unasked_seconds;
  }

  Probe& probe_;
  const Family& family_;
  const Wanted& wanted_;
  const std::function<void(int)>& on_size_;
  std::map<std::string, Curve> curves_;
};

}  // namespace

bool Exponents::is_excessive() const {
  return measured > needed + kMarginOfExponent;
}

std::optional<Exponents> FitExponents(const Curve& curve) {
  if (curve.size() < 3 || curve.rbegin()->second.seconds < kLeastJudgedSeconds)
    return std::nullopt;
  const auto &large = *curve.rbegin(), &middle = *std::next(curve.rbegin()),
             &small = *std::next(curve.rbegin(), 2);
  const double early = Slope(small, middle, &Reading::seconds),
               late = Slope(middle, large, &Reading::seconds);
  // A single jump, as at a cache's edge or a pass's own threshold, is no trend.
  constexpr double kMostOverLesser = 0.3, kBeyondPolynomials = 5;
  const double measured = std::min(Slope(small, large, &Reading::seconds),
                                   std::min(early, late) + kMostOverLesser);
  // Where the output is exponential, so much is lost in its slope's error.
  const double output = Slope(small, large, &Reading::output);
  return Exponents{
      measured,
      std::max(1.0, output > kBeyondPolynomials ? 1.3 * output : output),
      measured > kBeyondPolynomials};
}

absl::StatusOr<std::vector<Growth>> MeasureGrowth(
    Probe& probe, const Family& family, const Wanted& wanted,
    const std::function<void(int size)>& on_size) {
  Survey survey(probe, family, wanted, on_size);
  HLOFUZZ_RETURN_IF_ERROR(survey.Climb());
  HLOFUZZ_RETURN_IF_ERROR(survey.Confirm());
  return survey.Result();
}

}  // namespace hlofuzz::timing
