#pragma once

#include "core/engine/tracer.h"

#include <functional>
#include <map>
#include <set>

namespace pathfront::inline io {

/// What one step does to tokens. `run`, `serve` and exported tests take their rules for new tokens from this.
struct TokenChanges {
    /// The new ones, each with its place in the output, such as `rented.slip.key`. What a system gives for one must
    /// differ from all that it gave for new ones in that place, unless those have been released.
    std::map<std::int64_t, std::string> issued;
    /// The reusable ones that the model no longer holds after the step. From this step on, they may be given again.
    std::vector<std::int64_t> released;
    /// The step sends the first of each pair as a wrong token, where the second, which is of another kind, would do
    /// something. If the system gave both the same value, such as 1, one never issued must be sent in its place.
    std::set<std::pair<std::int64_t, std::int64_t>> avoided;
};

using TokenPlaceVisitor = std::function<void(std::int64_t number, const std::string& place, bool reusable)>;

/// Visits each token in some outputs, from left to right.
void forEachTokenPlace(const Model& model, std::span<const Output> outputs, const TokenPlaceVisitor& visit);

/// The cells of the variables that may hold a token between steps.
std::vector<int> tokenCellsOf(const Model& model);

/// Follows the tokens of one test.
class TokenTracker {
public:
    explicit TokenTracker(const Model& model) : model_(&model) {}

    /// Notes the tokens that a step is the first to give.
    TokenChanges issue(const Step& step);
    /// Those that have been released since the last call, by the executor's present variables.
    std::vector<std::int64_t> release(const Executor& executor);

    /// Whether a token was issued in a place that is reusable.
    bool isReusable(std::int64_t number) const { return issued_.contains(number) && issued_.at(number); }

    bool mayRelease() const { return !inUse_.empty(); }

private:
    const Model* model_;
    std::map<std::int64_t, bool> issued_; ///< whether each is reusable
    std::set<std::int64_t> inUse_;        ///< of the reusable ones
};

/// Whether the token in one cell of an input does no more than one never issued, while `rival` in its place would.
/// The tracer's configuration is lost.
bool wouldPassFor(Tracer& tracer, const Configuration& before, const Stimulus& stimulus, int cell, std::int64_t rival);

/// For the start, and then for each step.
std::vector<TokenChanges> tokenChangesOf(const MachineRef& machine, const Trace& trace);

} // namespace pathfront::inline io
