#include "core/formats/tests/documents/step_rows.h"

#include "core/engine/other_replies.h"
#include "core/formats/tests/allowed_replies.h"
#include "core/formats/tests/text.h"
#include "core/formats/tests/typed_values.h"
#include "core/io/token_tracker.h"
#include "core/model/chart/hierarchy.h"
#include "core/model/placeholders.h"
#include "core/model/print/printer.h"
#include "core/model/traversal.h"

#include <fmt/format.h>

#include <QStringList>
#include <algorithm>
#include <map>

namespace pathfront::inline formats::exporting {
namespace {

/// "14 min 59.999 s"
std::string durationInWords(std::int64_t milliseconds) {
    std::string text;
    for (const auto& [size, unit] : {std::pair{3'600'000, "h"}, std::pair{60'000, "min"}}) {
        text += milliseconds >= size ? fmt::format(" {} {}", milliseconds / size, unit) : "";
        milliseconds %= size;
    }
    if (milliseconds != 0 || text.empty()) {
        text += fmt::format(" {} s", static_cast<double>(milliseconds) / 1000);
    }
    return text.substr(1);
}

class StepRowWriter {
public:
    explicit StepRowWriter(const Model& model) : model_(model), tokenTracker_(model) {}

    StepRow tell(const Step& step, std::size_t number) {
        StepRow row{.number = number,
                    .state = step.state.empty() ? "" : oneLine(printState(step.state)),
                    .fired = oneLine(joined(step.fired, printName))};
        const auto* time = step.arguments.size() == 1 ? step.arguments.front().value.as<std::int64_t>() : nullptr;
        row.waits = model_.wait && step.input == model_.inputs[*model_.wait].name && time != nullptr;
        occasion_.clear();
        if (row.waits) {
            row.input = "wait " + durationInWords(*time);
        } else if (number > 0) {
            row.input = call(step.input, typedArguments(step, model_));
        }
        occasion_ = number == 0 ? "at the start" : fmt::format("in step {}", number);
        nouns_.clear();
        tokenTracker_.issue(step);
        const auto one = [this](const Output& output) { return call(output.name, typedArguments(output, model_)); };
        row.outputs = joined(runsOf(step.outputs), [&](std::span<const Output> run) {
            return run.size() == 1 ? one(run.front()) : "(" + joined(run, one) + ") in any order";
        });
        row.givesToken = !nouns_.empty();
        return row;
    }

    /// The first reply is the test's own.
    StepRow tell(const std::vector<AllowedReply>& replies, std::size_t number) {
        std::string others;
        for (const AllowedReply& reply : std::span(replies).subspan(1)) {
            const StepRow other = StepRowWriter(*this).tell(reply.step, number);
            others += "; or else " + (other.outputs.empty() ? "no output" : other.outputs) +
                      (reply.step.state == replies.front().step.state ? "" : " in state " + other.state);
        }
        StepRow row = tell(replies.front().step, number);
        row.others = others.empty() ? "" : others + ", which ends the test";
        return row;
    }

private:
    std::string call(const std::string& name, const std::vector<TypedValue>& arguments) {
        const std::string list = joined(arguments, [this](const TypedValue& argument) { return words(argument); });
        return oneLine(printName(name) + (arguments.empty() ? "" : "(" + list + ")"));
    }

    std::string words(const TypedValue& typed) {
        if (const auto number = typed.token()) {
            return token(*number, typed.name.size() > 1 ? typed.name : "token");
        }
        if (typed.isAnything()) {
            return "anything";
        }
        if (typed.value->as<Value::List>() != nullptr && !typed.hasFields()) {
            return "[" + joined(typed.parts(), [this](const TypedValue& item) { return words(item); }) + "]";
        }
        if (typed.hasFields()) {
            const auto field = [this](const TypedValue& part) { return part.name + ": " + words(part); };
            return "{" + joined(typed.parts(), field) + "}";
        }
        return printValue(*typed.value);
    }

    std::string token(std::int64_t number, std::string noun) {
        if (const auto known = given_.find(number); known != given_.end()) {
            const bool mayBeReissued =
                occasion_.empty() && tokenTracker_.isReusable(number) && number < given_.rbegin()->first;
            return known->second + (mayBeReissued ? " or an unused one if that was given again" : "");
        }
        if (number <= kNeverIssued || occasion_.empty()) {
            return (noun.find_first_of("aeioAEIO") == 0 ? "an " : "a ") + noun + " that was never given";
        }
        if (const int use = ++nouns_[noun]; use > 1) {
            noun += fmt::format(" no. {}", use);
        }
        given_[number] = fmt::format("the {} given {}", noun, occasion_);
        return "a new " + noun;
    }

    const Model& model_;
    TokenTracker tokenTracker_;
    std::string occasion_; ///< empty while an input is told
    std::map<std::int64_t, std::string> given_;
    std::map<std::string, int> nouns_; ///< of the tokens that this step gives
};

} // namespace

std::string StepRow::inputWithConditions() const {
    return input + (conditions.empty() ? "" : ", given ") + joined(conditions, std::identity(), ", and ");
}

StepRows::StepRows(MachineRef machine) : machine_(std::move(machine)) {
    const Model& model = machine_->model();
    const Model& written = model.isChart() ? model.written() : model;
    for (const Transition& transition : written.transitions) {
        if (!transition.guard || transition.input == kNoInput) {
            continue;
        }
        const Signal& input = written.inputs[transition.input];
        forEachCondition(*transition.guard, [&](const Expr& condition) {
            if (condition.kind == Expr::Kind::Parameter) {
                for (const int state : leavesWithin(written, transition.source)) {
                    conditions_.emplace(model.states[state].name, input.name, input.parameters[condition.index].name);
                }
            }
        });
    }
}

std::vector<StepRow> StepRows::of(const Trace& trace) const {
    StepRowWriter writer(machine_->model());
    const auto replies = allowedRepliesOf(machine_, trace);
    std::vector<StepRow> rows{writer.tell(replies.front(), 0)};
    const Step* before = &trace.start;
    for (const Step& step : trace.steps) {
        StepRow& row = rows.emplace_back(writer.tell(replies[rows.size()], rows.size()));
        for (const NamedValue& argument : step.arguments) {
            const bool* holds = argument.value.as<bool>();
            const auto isConditionIn = [&](const QString& state) {
                return conditions_.contains({state.toStdString(), step.input, argument.name});
            };
            const QString state = QString::fromStdString(before->state);
            if (holds != nullptr && (isConditionIn(state) || std::ranges::any_of(state.split('+'), isConditionIn))) {
                row.conditions.push_back((*holds ? "" : "it is false that ") + argument.name);
                std::ranges::replace(row.conditions.back(), '_', ' ');
            }
        }
        before = &step;
    }
    if (const std::size_t count = inputsThatMayBeSent(machine_, trace); count < trace.steps.size()) {
        rows[count + 1].conditions.emplace_back("the system has chosen as this test plans");
    }
    return rows;
}

} // namespace pathfront::inline formats::exporting
