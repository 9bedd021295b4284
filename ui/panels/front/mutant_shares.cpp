#include "ui/panels/front/mutant_shares.h"

#include "core/generate/mutants/score.h"
#include "core/model/input_error.h"

#include <algorithm>

namespace pathfront::inline panels {

MutantShares::MutantShares(QObject* parent) : QObject(parent) {
    pause_.setSingleShot(true);
    pause_.setInterval(std::chrono::milliseconds(200));
    connect(&pause_, &QTimer::timeout, this, &MutantShares::score);
}

void MutantShares::follow(const FoundFront& found) {
    if (!found.hasPoints() || !found_.hasPoints() || found.search->machine != found_.search->machine) {
        job_.cancel();
        shares_.clear();
        scored_ = {};
    }
    found_ = found;
    if (!pause_.isActive() && !job_.isRunning()) {
        pause_.start();
    }
}

std::optional<double> MutantShares::percentOf(const FrontPoint& point) const {
    for (std::size_t i = 0; i < shares_.size(); ++i) {
        if (scored_.front->points[i].stimuli == point.stimuli) {
            return 100 * shares_[i];
        }
    }
    return std::nullopt;
}

void MutantShares::score() {
    if (!found_.hasPoints() || found_ == scored_) {
        return;
    }
    job_.start(
        [machine = found_.search->machine, front = found_.front](const std::stop_token& stop) {
            std::vector<Inputs> tests;
            std::ranges::transform(front->points, std::back_inserter(tests), &FrontPoint::stimuli);
            try {
                return scoreMutants(machine, tests, stop).shares();
            } catch (const InputError&) {
                return std::vector<double>(); // too many mutants, which the suite's panel explains
            }
        },
        [this, found = found_](std::vector<double> shares) {
            scored_ = found;
            shares_ = std::move(shares);
            pause_.start();
            Q_EMIT changed();
        });
}

} // namespace pathfront::inline panels
