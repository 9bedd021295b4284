#include "core/system/variation.h"

#include "core/engine/stimuli.h"
#include "core/engine/tracer.h"
#include "core/io/token_walk.h"
#include "core/model/input_error.h"
#include "core/model/placeholders.h"

#include <algorithm>
#include <map>

namespace pathfront::inline system {
namespace {

std::int64_t issuedAfter(const Step& step, std::int64_t before) {
    const std::set<std::int64_t> numbers = tokensIn(step.outputs);
    return numbers.empty() ? before : std::max(before, *numbers.rbegin());
}

} // namespace

class TraceVariations::Builder {
public:
    explicit Builder(const TraceVariations& source)
        : source_(source), tracer_(source.machine_), trace_{.start = tracer_.start()}, issued_(source.issued_.front()) {
    }

    /// Leaves out a step that is not allowed, or is ignored and may not be.
    void send(const Stimulus& stimulus, bool mayBeIgnored) {
        std::optional<Step> step = hasFaulted_ ? std::nullopt : tracer_.send(stimulus);
        hasFaulted_ = hasFaulted_ || tracer_.executor.fault();
        if (step && (mayBeIgnored || !step->fired.empty() || stimulus.input == source_.machine_->model().wait)) {
            issued_ = issuedAfter(*step, issued_);
            trace_.steps.push_back(std::move(*step));
        }
    }

    void keep(std::size_t from, std::size_t to) {
        for (std::size_t index = from; index < to; ++index) {
            keepWith(index, source_.original_.steps[index].arguments);
        }
    }

    void keepWith(std::size_t index, Value::Record arguments) {
        const Step& old = source_.original_.steps[index];
        const Model& model = source_.machine_->model();
        for (const Field& parameter : model.inputs[source_.stimuli_[index].input].declaredParameters()) {
            if (std::ranges::any_of(leavesOf(*parameter.type, parameter.domain), &Type::isToken, &Leaf::type)) {
                forEachLeaf(arguments[*indexOf(arguments, parameter.name)].value,
                            [this](Value& leaf) { renumber(leaf); });
            }
        }
        std::int64_t next = issued_;
        send(arguments == old.arguments ? source_.stimuli_[index]
                                        : makeStimulus(*source_.machine_, old.input, arguments, old.choices),
             old.fired.empty());
        for (std::int64_t was = source_.issued_[index]; was < source_.issued_[index + 1] && next < issued_;) {
            numbers_[++was] = ++next;
        }
    }

    std::optional<Trace> take() { return hasFaulted_ ? std::nullopt : std::optional(std::move(trace_)); }

private:
    void renumber(Value& leaf) const {
        if (const auto number = tokenOf(leaf); number && *number > source_.issued_.front()) {
            const auto known = numbers_.find(*number);
            leaf = tokenValue(known != numbers_.end() ? known->second : issued_);
        }
    }

    const TraceVariations& source_;
    Tracer tracer_;
    Trace trace_;
    std::int64_t issued_;
    std::map<std::int64_t, std::int64_t> numbers_; ///< from old to new
    bool hasFaulted_ = false;
};

TraceVariations::TraceVariations(MachineRef machine, Trace original)
    : machine_(std::move(machine)), original_(std::move(original)), stimuli_(stimuliOf(*machine_, original_)),
      issued_{issuedAfter(original_.start, 0)} {
    for (const Step& step : original_.steps) {
        issued_.push_back(issuedAfter(step, issued_.back()));
    }
}

std::optional<Trace> TraceVariations::with(const std::vector<Cut>& cuts) const {
    Builder builder(*this);
    std::size_t next = 0;
    for (const Cut& cut : cuts) {
        builder.keep(next, cut.from);
        for (const Stimulus& stimulus : cut.detour) {
            builder.send(stimulus, false);
        }
        next = cut.to;
    }
    builder.keep(next, stimuli_.size());
    return builder.take();
}

std::optional<Trace> TraceVariations::withArguments(std::size_t step, const Value::Record& arguments) const {
    Builder builder(*this);
    builder.keep(0, step);
    try {
        builder.keepWith(step, arguments);
    } catch (const InputError&) {
        return std::nullopt;
    }
    builder.keep(step + 1, stimuli_.size());
    return builder.take();
}

} // namespace pathfront::inline system
