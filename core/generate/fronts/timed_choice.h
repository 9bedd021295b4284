#pragma once

#include <array>
#include <chrono>

namespace pathfront::inline generate {

/// Chooses the quicker of two ways to the same result by timing them. The slower keeps a small share of the time, as
/// it may become the quicker.
template <typename Clock = std::chrono::steady_clock>
class TimedChoice {
public:
    /// Calls `take` with 0 or 1, for some amount of work.
    template <typename Take>
    void run(std::size_t work, Take take) {
        untimed_ += work;
        if (untimed_ < kWorkPerTiming) {
            take(way_);
            return;
        }
        untimed_ = 0;
        const auto start = Clock::now();
        take(way_);
        stint_.time += std::chrono::duration<double, std::nano>(Clock::now() - start).count();
        stint_.work += static_cast<double>(work);
        if (stint_.time >= kStintNanoseconds) {
            endStint();
        }
    }

private:
    /// Reading the clock would show in small pieces of work.
    static constexpr std::size_t kWorkPerTiming = 128;
    /// Long enough for a cache to warm.
    static constexpr double kStintNanoseconds = 500'000;
    static constexpr double kSlowerShare = 1.0 / 32;
    static constexpr double kMemory = 0.9;

    struct Account {
        double time = 0;
        double work = 0;
    };

    void endStint() {
        Account& account = accounts_[way_];
        account = {account.time * kMemory + stint_.time, account.work * kMemory + stint_.work};
        const int quicker = accounts_[1].time * accounts_[0].work < accounts_[0].time * accounts_[1].work ? 1 : 0;
        owedToSlower_ += way_ == quicker ? stint_.time * kSlowerShare : -stint_.time;
        way_ = owedToSlower_ > 0 ? 1 - quicker : quicker;
        stint_ = {};
    }

    std::array<Account, 2> accounts_;
    Account stint_;
    double owedToSlower_ = 0;
    std::size_t untimed_ = 0;
    int way_ = 0;
};

} // namespace pathfront::inline generate
