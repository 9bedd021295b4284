#include "core/formats/models/scxml/scxml.h"
#include "core/formats/models/writing/export_context.h"

#include <QXmlStreamWriter>
#include <fmt/format.h>

namespace pathfront::inline formats {
namespace {

using namespace writers;

CodeNames scxmlNames(const Model& model, ExportContext& context) {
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
    return names;
}

class ScxmlWriter {
public:
    ScxmlWriter(const SyntaxTree& syntax, const Model& model)
        : model_(model),
          context_(syntax, model,
                   {.format = "SCXML", .positions = true, .finalStates = true, .priorities = true, .wideBits = false}),
          code_(model, CodeDialect::JavaScript, scxmlNames(model, context_)),
          events_(context_.named(model.inputs, eventNames_)), deadlines_(deadlineEvents(model, eventNames_)),
          xml_(&bytes_) {
        // States and data share the document's ids.
        for (const auto* data : {&code_.names().variables, &code_.names().constants}) {
            std::ranges::for_each(*data, [&](const std::string& name) { ids_.take(name); });
        }
        states_ = context_.named(model.states, ids_);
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
            writeState(state);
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
        if (model_.constants.empty() && model_.variables.empty()) {
            return;
        }
        open("datamodel");
        for (const auto& [name, value] : code_.firstValues()) {
            leaf("data", {{"id", name}, {"expr", value}});
        }
        xml_.writeEndElement();
    }

    void writeTimers(int state) {
        std::map<std::int64_t, std::string> timers;
        for (const Transition* transition : context_.leaving(state)) {
            if (const std::int64_t after = transition->after; after > 0 && !timers.contains(after)) {
                timers[after] = ids_.take(states_[state] + "_" + deadlines_.at(after));
            }
        }
        if (timers.empty()) {
            return;
        }
        open("onentry");
        for (const auto& [after, id] : timers) {
            const std::string delay = after % 1000 == 0 ? fmt::format("{}s", after / 1000) : fmt::format("{}ms", after);
            leaf("send", {{"id", id}, {"event", deadlines_.at(after)}, {"delay", delay}});
        }
        xml_.writeEndElement();
        open("onexit");
        for (const auto& [after, id] : timers) {
            leaf("cancel", {{"sendid", id}});
        }
        xml_.writeEndElement();
    }

    void writeState(int state) {
        open(context_.endsIn(state) ? "final" : "state", {{"id", states_[state]}});
        if (const std::optional<Point> at = context_.positionOf(model_.states[state])) {
            leaf("qt:editorinfo", {{"geometry", fmt::format("{};{};-60;-50;120;100", at->x, at->y)}});
        }
        writeTimers(state);
        for (const Transition* transition : context_.leaving(state)) {
            const int input = transition->input;
            const std::string deadline = transition->after > 0 ? deadlines_.at(transition->after) : "";
            open("transition", {{"event", input == kNoInput ? deadline : events_[input]},
                                {"cond", transition->guard ? code_.expression(*transition->guard, input) : ""},
                                {"target", transition->stays ? "" : states_[transition->target]}});
            writeActions(transition->action, input);
            xml_.writeEndElement();
        }
        xml_.writeEndElement();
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
                for (std::size_t i = 0; i < operands.size(); ++i) {
                    leaf("param", {{"name", model_.outputs[statement.output].parameters[i].name},
                                   {"expr", code_.copy(operands[i], input)}});
                }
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
    CodePrinter code_;
    Identifiers ids_;
    Identifiers eventNames_{"done error"};
    std::vector<std::string> events_;
    std::map<std::int64_t, std::string> deadlines_;
    std::vector<std::string> states_;
    QByteArray bytes_;
    QXmlStreamWriter xml_;
};

} // namespace

WrittenModel writeScxml(const SyntaxTree& syntax, const Model& model) {
    return ScxmlWriter(syntax, model.written()).write();
}

} // namespace pathfront::inline formats
