#include "core/formats/models/scxml/scxml.h"
#include "core/formats/models/writing/export_context.h"
#include "core/model/chart/hierarchy.h"
#include "core/model/traversal.h"

#include <QXmlStreamWriter>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <ranges>

namespace pathfront::inline formats {
namespace {

using namespace writers;

/// `now` is written as this, the name of the data that holds the time of the start, and a bracket.
constexpr std::string_view kSinceStart = "(Date.now() - ";

CodeNames scxmlNames(const Model& model, ExportContext& context, Identifiers& ids) {
    Identifiers data(kJavaScriptWords);
    CodeNames names;
    names.variables = context.named(model.variables, data);
    names.constants = context.named(model.constants, data);
    names.outputs = context.renamed(model.outputs, Identifiers().takeAll(model.outputs));
    for (const Signal& input : model.inputs) {
        std::vector<std::string>& own = names.parameters.emplace_back();
        for (const Field& parameter : input.parameters) {
            own.push_back("_event.data." + parameter.name);
            if (parameter.type->kind != Type::Kind::Int) {
                context.lacks(input, "types for the data of events",
                              "it does not say that " + parameter.name + " is of type " + parameter.type->name);
            }
        }
    }
    // States and data share the document's ids.
    for (const auto* taken : {&names.variables, &names.constants}) {
        std::ranges::for_each(*taken, [&](const std::string& name) { ids.take(name); });
    }
    names.states = context.named(model.states, ids);
    if (model.now) {
        names.variables[*model.now] = std::string(kSinceStart) + ids.take(data.take("began")) + ")";
    }
    return names;
}

class ScxmlWriter {
public:
    ScxmlWriter(const SyntaxTree& syntax, const Model& model)
        : model_(model), context_(syntax, model,
                                  {.format = "SCXML",
                                   .positions = true,
                                   .finalStates = true,
                                   .priorities = true,
                                   .wideBits = false,
                                   .clock = true}),
          code_(model, CodeDialect::JavaScript, scxmlNames(model, context_, ids_)),
          events_(context_.named(model.inputs, eventNames_)), deadlines_(deadlineEvents(model, eventNames_)),
          states_(code_.names().states), xml_(&bytes_) {
        for (const Transition* transition : context_.transitions()) {
            for (const Target& target : transition->targets) {
                const auto key = std::tuple(target.state, target.history, target.otherwise);
                if (target.history != History::None && !histories_.contains(key)) {
                    histories_[key] = ids_.take(states_[target.state] + "_history");
                }
            }
        }
        remarkOnStores();
    }

    WrittenModel write() {
        xml_.setAutoFormatting(true);
        xml_.writeStartDocument();
        open("scxml", {{"xmlns", "http://www.w3.org/2005/07/scxml"},
                       {"xmlns:qt", "http://www.qt.io/2015/02/scxml-ext"},
                       {"version", "1.0"},
                       {"datamodel", "ecmascript"},
                       {"name", model_.title.empty() ? "" : Identifiers().take(model_.title)},
                       {"initial", states_[model_.initial]}});
        writeData();
        for (int state = 0; state < std::ssize(states_); ++state) {
            if (model_.states[state].parent == kNoState) {
                writeState(state);
            }
        }
        xml_.writeEndDocument();
        return context_.finish(bytes_.toStdString());
    }

private:
    using Attributes = std::initializer_list<std::pair<const char*, std::string>>;

    /// Leaves out the empty attributes.
    void open(const char* element, Attributes attributes = {}) {
        xml_.writeStartElement(element);
        for (const auto& [name, value] : attributes) {
            // Only a string literal can hold these two, which XML forbids.
            QString text = QString::fromStdString(value);
            text.replace(QChar(0xFFFE), "\\ufffe").replace(QChar(0xFFFF), "\\uffff");
            if (!text.isEmpty()) {
                xml_.writeAttribute(name, text);
            }
        }
    }

    void leaf(const char* element, Attributes attributes = {}) {
        open(element, attributes);
        xml_.writeEndElement();
    }

    void writeData() {
        if (model_.constants.empty() && model_.variables.size() == model_.places.size()) {
            return;
        }
        open("datamodel");
        for (const auto& [name, value] : code_.firstValues()) {
            const bool isNow = name.starts_with(kSinceStart);
            leaf("data", {{"id", isNow ? name.substr(kSinceStart.size(), name.size() - kSinceStart.size() - 1) : name},
                          {"expr", isNow ? "Date.now()" : value}});
        }
        xml_.writeEndElement();
    }

    /// The model stores an input's parameters before any state is left.
    void remarkOnStores() {
        std::set<int> readOnExit;
        for (const State& state : model_.states) {
            forEachStatement(state.exit, [&](const Statement& statement) {
                for (const Expr& operand : statement.operands) {
                    forEachVariable(model_, operand, [&](int variable) { readOnExit.insert(variable); });
                }
            });
        }
        for (const Transition* transition : context_.transitions()) {
            for (const Statement& statement : transition->action) {
                if (statement.storesParameter && readOnExit.erase(statement.operands[0].index) > 0) {
                    context_.lacks(*transition, "action before the exits",
                                   model_.variables[statement.operands[0].index].name + " is stored only after them");
                }
            }
        }
    }

    /// In a statechart, several states may wait for as long, and each needs an event of its own.
    std::string deadlineEvent(const Transition& timeOut) {
        std::string& event = stateDeadlines_[{timeOut.source, timeOut.after}];
        if (event.empty()) {
            event = model_.isChart() ? eventNames_.take(timerName(timeOut)) : deadlines_.at(timeOut.after);
        }
        return event;
    }

    std::string timerName(const Transition& timeOut) const {
        return states_[timeOut.source] + "_" + (timeOut.delay ? "time_out" : deadlines_.at(timeOut.after));
    }

    void writeTimerStart(const Transition& timeOut, const std::string& id) {
        const std::int64_t ms = timeOut.after;
        const std::string fixed = ms % 1000 == 0 ? fmt::format("{}s", ms / 1000) : fmt::format("{}ms", ms);
        leaf("send", {{"id", id},
                      {"event", deadlineEvent(timeOut)},
                      {"delay", timeOut.delay ? "" : fixed},
                      {"delayexpr",
                       timeOut.delay ? "Math.max(" + code_.expression(*timeOut.delay, kNoInput) + ", 0) + 'ms'" : ""}});
    }

    void writeEntryAndExit(int state, bool halts) {
        std::map<std::int64_t, std::pair<std::string, const Transition*>> timers; // each with its id
        for (const Transition* transition : context_.leaving(state)) {
            if (const std::int64_t after = transition->after; after > 0 && !timers.contains(after)) {
                timers[after] = {ids_.take(timerName(*transition)), transition};
            }
        }
        const State& own = model_.states[state];
        if (!timers.empty() || !own.entry.empty()) {
            open("onentry");
            writeActions(own.entry, kNoInput);
            for (const auto& [id, timeOut] : timers | std::views::values) {
                writeTimerStart(*timeOut, id);
            }
            xml_.writeEndElement();
        }
        // SCXML leaves the state in which it halts, and the model does not.
        if (!timers.empty() || (!own.exit.empty() && !halts)) {
            open("onexit");
            writeActions(own.exit, kNoInput);
            for (const auto& [id, timeOut] : timers | std::views::values) {
                leaf("cancel", {{"sendid", id}});
            }
            xml_.writeEndElement();
        }
    }

    void writePosition(const State& state) {
        const std::optional<Point> at = context_.positionOf(state);
        if (!at) {
            return;
        }
        const auto box = [](Point centre) { return fmt::format("{};{};-60;-50;120;100", centre.x, centre.y); };
        const Point origin =
            state.parent == kNoState ? Point{} : context_.positionOf(model_.states[state.parent]).value_or(Point{});
        leaf("qt:editorinfo", {{"geometry", box({at->x - origin.x, at->y - origin.y})},
                               {"scenegeometry", state.parent == kNoState ? "" : box(*at)}});
    }

    void writeHistories(int state) {
        const auto first = histories_.lower_bound({state, History::None, kNoState});
        for (const auto& [key, id] :
             std::ranges::subrange(first, histories_.lower_bound({state + 1, History::None, kNoState}))) {
            const State& own = model_.states[state];
            const int initial = hasRegions(model_, state) ? own.children.front() : own.initial;
            open("history", {{"id", id}, {"type", std::get<History>(key) == History::Deep ? "deep" : "shallow"}});
            leaf("transition", {{"target", states_[std::get<2>(key) == kNoState ? initial : std::get<2>(key)]}});
            xml_.writeEndElement();
        }
    }

    void writeTransition(const Transition& transition) {
        const int input = transition.input;
        std::vector<std::string> targets;
        for (const Target& target : targetsOf(transition)) {
            targets.push_back(target.history == History::None
                                  ? states_[target.state]
                                  : histories_.at({target.state, target.history, target.otherwise}));
        }
        const std::string event = input != kNoInput      ? events_[input]
                                  : transition.whenDone  ? "done.state." + states_[transition.source]
                                  : transition.after > 0 ? deadlineEvent(transition)
                                                         : "";
        open("transition", {{"event", event},
                            {"cond", transition.guard ? code_.expression(*transition.guard, input) : ""},
                            {"target", fmt::to_string(fmt::join(targets, " "))},
                            {"type", transition.isLocal ? "internal" : ""}});
        writeActions(transition.action, input);
        xml_.writeEndElement();
    }

    void writeState(int state) {
        const State& own = model_.states[state];
        const bool ends = context_.endsIn(state);
        open(hasRegions(model_, state) ? "parallel"
             : ends                    ? "final"
                                       : "state",
             {{"id", states_[state]}, {"initial", own.initial == kNoState ? "" : states_[own.initial]}});
        writePosition(own);
        writeEntryAndExit(state, ends && own.parent == kNoState);
        for (const Transition* transition : context_.leaving(state)) {
            writeTransition(*transition);
        }
        writeHistories(state);
        std::ranges::for_each(own.children, [this](int child) { writeState(child); });
        xml_.writeEndElement();
    }

    void writeParameters(const Signal& signal, const std::vector<Expr>& arguments, int input) {
        for (std::size_t i = 0; i < arguments.size(); ++i) {
            leaf("param", {{"name", signal.parameters[i].name}, {"expr", code_.copy(arguments[i], input)}});
        }
    }

    void writeActions(const std::vector<Statement>& statements, int input) {
        for (const Statement& statement : statements) {
            const std::vector<Expr>& operands = statement.operands;
            if (!statement.spelling.empty()) {
                writeActions(statement.then, input);
                continue;
            }
            switch (statement.kind) {
            case Statement::Kind::Assign:
                open("assign",
                     {{"location", code_.expression(operands[0], input)}, {"expr", code_.copy(operands[1], input)}});
                break;
            case Statement::Kind::Emit:
                open("send", {{"event", code_.names().outputs[statement.output]}, {"target", "#_parent"}});
                writeParameters(model_.outputs[statement.output], operands, input);
                break;
            case Statement::Kind::Raise:
                open(operands.empty() ? "raise" : "send",
                     {{"event", events_[statement.output]}, {"target", operands.empty() ? "" : "#_internal"}});
                writeParameters(model_.inputs[statement.output], operands, input);
                break;
            case Statement::Kind::If:
                open("if", {{"cond", code_.expression(operands[0], input)}});
                writeActions(statement.then, input);
                if (!statement.otherwise.empty()) {
                    leaf("else");
                    writeActions(statement.otherwise, input);
                }
                break;
            }
            xml_.writeEndElement();
        }
    }

    const Model& model_;
    ExportContext context_;
    Identifiers ids_;
    CodePrinter code_;
    Identifiers eventNames_{"done error"};
    std::vector<std::string> events_;
    std::map<std::int64_t, std::string> deadlines_;
    std::vector<std::string> states_;
    std::map<std::pair<int, std::int64_t>, std::string> stateDeadlines_;
    std::map<std::tuple<int, History, int>, std::string> histories_; ///< the id of each that is a target
    QByteArray bytes_;
    QXmlStreamWriter xml_;
};

} // namespace

WrittenModel writeScxml(const SyntaxTree& syntax, const Model& model) {
    return ScxmlWriter(syntax, model.written()).write();
}

} // namespace pathfront::inline formats
