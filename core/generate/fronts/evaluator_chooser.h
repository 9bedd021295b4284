#pragma once

#include <array>
#include <cstdint>

namespace pathfront::inline generate {

/// What the two evaluators of neighbours count, in about nanoseconds. The weights were fitted to timings of
/// both on 33 models. They decide only how long a search takes, and never what it finds.
namespace work {
constexpr std::int64_t kCachedNeighbour = 21;
constexpr std::int64_t kCachedInput = 3;
constexpr std::int64_t kLookUp = 4;
constexpr std::int64_t kCacheMiss = 75;
constexpr std::int64_t kBatchedNeighbour = 47;
constexpr std::int64_t kBatchedInput = 6;
constexpr std::int64_t kBatchStep = 36;
constexpr std::int64_t kRivalDistance = 25;
constexpr std::int64_t kFrameInBatch = 2;
} // namespace work

/// Chooses the cheaper of two ways to the same result, by the work that each has counted. The dearer keeps a small
/// share of the work, as it may become the cheaper.
class EvaluatorChooser {
public:
    /// 0 or 1.
    int next() const { return way_; }

    /// That way has done so much work for so many results.
    void charge(std::int64_t work, std::size_t results) {
        stint_.work += static_cast<double>(work);
        stint_.results += static_cast<double>(results);
        if (stint_.work < kStint) {
            return;
        }
        WorkTotals& totals = totals_[way_];
        totals = {totals.work * kMemory + stint_.work, totals.results * kMemory + stint_.results};
        const int cheaper = totals_[1].work * totals_[0].results < totals_[0].work * totals_[1].results ? 1 : 0;
        owedToDearer_ += way_ == cheaper ? stint_.work * kDearerShare : -stint_.work;
        way_ = owedToDearer_ > 0 ? 1 - cheaper : cheaper;
        stint_ = {};
    }

private:
    /// Long enough for a cache to fill.
    static constexpr double kStint = 2'000'000;
    static constexpr double kDearerShare = 1.0 / 32;
    static constexpr double kMemory = 0.9;

    struct WorkTotals {
        double work = 0;
        double results = 0;
    };

    std::array<WorkTotals, 2> totals_;
    WorkTotals stint_;
    double owedToDearer_ = 0;
    int way_ = 0;
};

} // namespace pathfront::inline generate
