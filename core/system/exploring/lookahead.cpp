#include "core/system/exploring/lookahead.h"

#include <ranges>

namespace pathfront::inline system {
namespace {

// Work is counted in instructions of the model, and the rest at what it costs beside one.
constexpr std::int64_t kWorkForOneStep = 2500;
constexpr std::int64_t kFirstCredit = 40'000'000;
constexpr std::int64_t kStepsOfCredit = 300;
constexpr std::int64_t kStepsOfALongRun = 5000;
constexpr std::int64_t kWorkOfATry = 40;
constexpr std::int64_t kWorkOfAFeature = 2;

constexpr int kDeepest = 6;
constexpr double kDiscount = 0.75;
constexpr double kUnexpectedShare = 0.15; ///< of the inputs that are drawn

} // namespace

Lookahead::Lookahead(const std::shared_ptr<const MoveRules>& rules, Cell longestWait, Random& random)
    : machine_(rules->machine()), random_(random), probe_(machine_), finder_(rules),
      source_(rules, finder_.durations(), longestWait, random), hasWeights_(machine_->model().states.size()),
      credit_(kFirstCredit) {
    const Model& model = machine_->model();
    for (const Transition& transition : model.written().transitions) {
        if (transition.weight != 1) {
            hasWeights_[model.isChart() ? model.restState : transition.source] = true;
        }
    }
}

void Lookahead::beginWalk(const WalkStyle& style) {
    style_ = style;
    source_.beginWalk(style.isNarrow);
    here_.memory = {};
    taken_ = 0;
    plan_.clear();
    seesAWayOn_ = true;
}

void Lookahead::moveTo(const Configuration& configuration) {
    probe_.adopt(configuration, here_.position);
    finder_.complete(here_);
    rollout_.clear();
}

bool Lookahead::tryOn(const Situation& from, TriedStep& step) {
    constexpr std::size_t kMostFaults = 100;
    work_ += kWorkOfATry;
    const StepProbe::Outcome outcome = probe_.send(from.position, step.stimulus);
    if (outcome == StepProbe::Outcome::Faulted && faultLengths_.size() < kMostFaults) {
        const std::size_t length = taken_ + rollout_.size();
        if (const auto [known, isNew] = faultLengths_.try_emplace(probe_.faultSite(), length);
            isNew || length < known->second) {
            known->second = length;
            faults_.emplace_back(rollout_).push_back(step.stimulus);
        }
    }
    if (outcome != StepProbe::Outcome::Taken) {
        return false;
    }
    finder_.describe(from, probe_, step);
    work_ += kWorkOfAFeature * std::ssize(step.features);
    return true;
}

double Lookahead::weightOf(const TriedStep& step) const {
    return step.transition < 0 ? 1 : machine_->model().transitions[step.transition].written().weight;
}

double Lookahead::costOf(const Stimulus& stimulus) const {
    const bool sleeps = style_.msPerStep > 0 && stimulus.input == machine_->model().wait;
    return 1 + (sleeps ? static_cast<double>(stimulus.arguments.cells.front()) / style_.msPerStep : 0);
}

/// Nothing for a step that this walk does not take.
std::optional<double> Lookahead::gainOf(const Situation& from, TriedStep& step) {
    if (!tryOn(from, step) || weightOf(step) == 0) {
        return std::nullopt;
    }
    seesAWayOn_ = seesAWayOn_ || (&from == &here_ && step.transition >= 0);
    const FeatureCounts::Prospect prospect = counts_.prospectOf(step.features);
    if (prospect.risk > style_.daring) {
        return std::nullopt;
    }
    const double blindGain = step.isIgnored ? kUnexpectedShare : 1;
    return (style_.isBlind ? blindGain * random_.unit() : prospect.gain) / costOf(step.stimulus);
}

int Lookahead::inputAt(const Situation& from, std::size_t turn, bool mayLeaveOut) {
    const Model& model = machine_->model();
    const std::vector<int>& deck = source_.inputsAt(from.position.state);
    if (deck.empty() || (!model.otherwiseUnspecified && random_.chance(kUnexpectedShare))) {
        return random_.below(static_cast<int>(model.inputs.size()));
    }
    constexpr std::size_t kStride = 7919; // a prime, so that turns in a row go through the whole deck
    const int input = deck[turn * kStride % deck.size()];
    return mayLeaveOut && source_.isLeftOut(input) ? kNoInput : input;
}

/// Leaves the best of some drawn steps in `best_`. If none may be taken, it draws more.
std::optional<double> Lookahead::findStep(const Situation& from, int tries) {
    const auto deck = std::ssize(source_.inputsAt(from.position.state));
    const auto mostTries = tries + (&from == &here_ ? 32 + 8 * deck : 4);
    const std::size_t firstTurn = random_.next() >> 32U;
    std::optional<double> best;
    for (int turn = 0; turn < tries || (!best && turn < mostTries); ++turn) {
        const int input = inputAt(from, firstTurn + turn, turn < tries + deck);
        bool isDrawn = input != kNoInput && source_.draw(from, input, tried_.stimulus);
        for (int moves = 0; isDrawn; isDrawn = ++moves < 3 && source_.moveToBoundary(probe_, tried_.stimulus)) {
            if (const std::optional<double> gain = gainOf(from, tried_); gain > best) {
                best = gain;
                best_ = tried_;
                probe_.save(best_.after);
            }
        }
    }
    return best;
}

/// Leaves a sequence in `rollout_` that begins with some steps of the plan, and gives its worth.
double Lookahead::rollOut(std::size_t kept, int depth, int tries) {
    rollout_.clear();
    double worth = 0;
    double discount = 1;
    for (const Situation* at = &here_; std::ssize(rollout_) < depth; at = &ahead_) {
        std::optional<double> gain;
        if (rollout_.size() < kept) {
            best_.stimulus = plan_[rollout_.size()];
            gain = gainOf(*at, best_);
            probe_.save(best_.after);
        }
        if (!gain) {
            kept = 0;
            gain = findStep(*at, 1 + random_.below(2 * tries));
        }
        if (!gain) {
            break;
        }
        const double cost = costOf(best_.stimulus);
        worth += discount * *gain;
        discount *= kDiscount / cost;
        rollout_.push_back(best_.stimulus);
        if (std::ssize(rollout_) < depth) {
            counts_.suppose(best_.features);
            ahead_.memory = at->memory;
            finder_.remember(best_, ahead_.memory);
            std::swap(ahead_.position, best_.after);
            finder_.complete(ahead_);
            work_ += 2 * kWorkOfATry + std::ssize(ahead_.position.variables.cells) +
                     kWorkOfAFeature * std::ssize(best_.features);
        }
    }
    counts_.forgetSupposed();
    return worth;
}

void Lookahead::plan() {
    const std::int64_t bonus = style_.isBlind ? 0 : credit_ / kStepsOfCredit;
    const bool isRich = bonus > 4 * kWorkForOneStep;
    const int depth = style_.isBlind ? 1 : isRich ? kDeepest : 1 + random_.below(kDeepest - 1);
    stepsToFollow_ = isRich ? 1 : depth;
    credit_ -= bonus * stepsToFollow_;
    const std::int64_t income = allTaken_ < kStepsOfALongRun ? kWorkForOneStep : kWorkForOneStep / 2;
    // What one plan spends beyond its share, the next ones save.
    allowed_ = std::clamp(allowed_, work() - 8 * kWorkForOneStep, work()) + (income + bonus) * stepsToFollow_;
    const int tries = style_.isBlind || allowed_ < work() ? 1 : isRich || depth == 1 ? 6 : 3;
    seesAWayOn_ = false;
    double best = -1;
    do {
        const std::size_t kept = best < 0              ? plan_.size()
                                 : random_.chance(0.5) ? 0
                                                       : random_.below(static_cast<int>(plan_.size()));
        if (const double worth = rollOut(kept, depth, tries); worth > best) {
            best = worth;
            plan_.assign(rollout_.begin(), rollout_.end());
        }
    } while (work() < allowed_ && !plan_.empty() && !style_.isBlind);
    rollout_.clear();
}

/// Draws one of the transitions that can fire, and gives the best step that was found for it.
std::optional<Stimulus> Lookahead::drawByWeight(bool& isWeighted) {
    constexpr int kTries = 4;
    constexpr double kSilentWeight = 0.05; // of the whole

    struct Option {
        double weight = 0;
        double gain = -1;
        Stimulus stimulus;
    };

    std::map<int, Option> options; // by transition
    const auto offer = [&](int input) {
        for (bool isDrawn = source_.draw(here_, input, tried_.stimulus); isDrawn;
             isDrawn = random_.chance(0.5) && source_.moveToBoundary(probe_, tried_.stimulus)) {
            tried_.transition = -1;
            const std::optional<double> gain = gainOf(here_, tried_);
            isWeighted = isWeighted || weightOf(tried_) != 1;
            if (gain && *gain > options[tried_.transition].gain) {
                options[tried_.transition] = {weightOf(tried_) / costOf(tried_.stimulus), *gain, tried_.stimulus};
            }
        }
    };
    seesAWayOn_ = false;
    for (const int input : source_.inputsAt(here_.position.state)) {
        for (int tries = source_.hasOneForm(input) ? 1 : kTries; tries > 0; --tries) {
            offer(input);
        }
    }
    offer(random_.below(static_cast<int>(machine_->model().inputs.size())));

    double total = 0;
    const Option* drawn = nullptr;
    // The step that fires nothing comes last.
    for (auto& [transition, option] : std::views::reverse(options)) {
        option.weight *= transition < 0 && total > 0 ? kSilentWeight * total : 1;
        total += option.weight;
        drawn = random_.unit() * total <= option.weight ? &option : drawn;
    }
    return drawn != nullptr ? std::optional(drawn->stimulus) : std::nullopt;
}

std::optional<Stimulus> Lookahead::choose() {
    if (machine_->model().inputs.empty()) {
        return std::nullopt;
    }
    if (hasWeights_[here_.position.state]) {
        bool isWeighted = false;
        if (std::optional<Stimulus> drawn = drawByWeight(isWeighted); isWeighted) {
            plan_.clear();
            return drawn;
        }
    }
    if (plan_.empty() || stepsToFollow_ <= 0 || !wouldFire(plan_.front(), {})) {
        plan();
    }
    return plan_.empty() ? std::nullopt : std::optional(plan_.front());
}

bool Lookahead::wouldFire(const Stimulus& stimulus, std::span<const int> transitions) {
    tried_.stimulus = stimulus;
    return gainOf(here_, tried_) && (transitions.empty() || std::ranges::equal(probe_.fired(), transitions));
}

void Lookahead::count(const TriedStep& step) {
    bool hasNewBranch = false;
    for (const StepFeature& feature : step.features) {
        if (counts_.add(feature)) {
            hasNewBranch = hasNewBranch || feature.kind == StepFeature::Kind::Branch;
            seen_.pairs += feature.kind == StepFeature::Kind::Pair ? 1 : 0;
            seen_.branches += feature.kind == StepFeature::Kind::Branch ? 1 : 0;
            seen_.configurations += feature.kind == StepFeature::Kind::Configuration ? 1 : 0;
        }
    }
    if (hasNewBranch) {
        source_.keep(step.stimulus);
    }
}

void Lookahead::giveUp(const Stimulus& stimulus) {
    plan_.clear();
    tried_.stimulus = stimulus;
    if (tryOn(here_, tried_)) {
        std::ranges::for_each(tried_.features, [this](const StepFeature& feature) { counts_.add(feature); });
    }
}

void Lookahead::notePassed(const Stimulus& stimulus) {
    tried_.stimulus = stimulus;
    if (!tryOn(here_, tried_)) { // in real time, the model's clock may be behind the system's
        plan_.clear();
    } else {
        count(tried_);
        finder_.remember(tried_, here_.memory);
        seesAWayOn_ = seesAWayOn_ || tried_.transition >= 0;
    }
    ++taken_;
    ++allTaken_;
    if (plan_.empty() || plan_.front() != stimulus) {
        plan_.clear();
        return;
    }
    plan_.pop_front();
    --stepsToFollow_;
}

void Lookahead::noteFailed(const Stimulus& stimulus) {
    tried_.stimulus = stimulus;
    if (tryOn(here_, tried_)) {
        count(tried_);
        counts_.blame(tried_.features);
    }
}

} // namespace pathfront::inline system
