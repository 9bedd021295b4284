#include "core/system/logs/log_reports.h"

#include "core/io/json.h"
#include "core/model/name_table.h"
#include "core/model/print/printer.h"
#include "core/system/run_reports.h"

#include <QXmlStreamWriter>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace pathfront::inline system {
namespace {

std::size_t coveredIn(const LogResult& result) {
    return result.fired.size() - std::ranges::count(result.fired, 0);
}

Json caseJson(const std::string& name) {
    return name.empty() ? Json() : Json(name);
}

Json logStepJson(const LogStep& step, const Model& model) {
    Json fired = Json::array();
    for (const int transition : step.fired) {
        fired.push_back(model.transitions[transition].name);
    }
    return {{"line", step.line},
            {"input", step.input},
            {"outputs", step.outputs},
            {"fired", std::move(fired)},
            {"state", step.state}};
}

Json logFailureJson(const LogFailure& failure, const Model& model) {
    Json json = {{"line", failure.step.line},   {"case", caseJson(failure.caseName)}, {"input", failure.step.input},
                 {"state", failure.step.state}, {"allowed", failure.allowed},         {"actual", failure.actual},
                 {"way", Json::array()},        {"wayIsWhole", failure.isWayWhole}};
    for (const LogStep& step : failure.way) {
        json["way"].push_back(logStepJson(step, model));
    }
    if (!failure.advice.empty()) {
        json["advice"] = failure.advice;
    }
    return json;
}

/// JUnit has no "inconclusive". As in a run, that is skipped, unless a log with nothing compared would then look green.
std::string_view junitElementOf(const LogResult& result) {
    switch (outcomeOf(result)) {
    case LogOutcome::Passed: return {};
    case LogOutcome::Failed: return "failure";
    case LogOutcome::Inconclusive: return result.compared > 0 ? "skipped" : "failure";
    default: return "error";
    }
}

} // namespace

std::string placeInLog(std::int64_t line, const std::string& caseName) {
    return fmt::format("line {}{}", line, caseName.empty() ? "" : ", case " + printString(caseName));
}

std::string verdictOf(const LogResult& result) {
    std::string why;
    switch (outcomeOf(result)) {
    case LogOutcome::Passed:
        why = result.isTimeUnchecked ? "the model allows every line, if no time passed; no line has a 'time'"
                                     : "the model allows every line";
        break;
    case LogOutcome::Failed: why = fmt::format("the model does not allow line {}", result.failure->step.line); break;
    case LogOutcome::Unreadable: why = fmt::format("line {}: {}", result.badLine->line, result.badLine->cause); break;
    case LogOutcome::Incomplete: why = "stopped before the end of the log"; break;
    case LogOutcome::Inconclusive:
        why = result.inconclusiveCases == 1 ? "1 case was not judged to its end"
              : result.inconclusiveCases > 1
                  ? fmt::format("{} cases were not judged to their ends", result.inconclusiveCases)
              : result.lines == 0 ? "the log is empty"
                                  : "nothing was compared, as no line has an output or a state";
    }
    return nameIn(kLogOutcomeNames, outcomeOf(result)) + ": " + why;
}

std::string summaryOf(const LogResult& result) {
    std::string text = counted(result.lines, "line");
    if (result.cases > 1) {
        text += " in " + counted(result.cases, "case");
    }
    if (result.unchecked > 0) {
        text += fmt::format(", the outputs of {} unchecked", counted(result.unchecked, "line"));
    }
    if (result.skipped > 0) {
        text += fmt::format(", {} not judged", result.skipped);
    }
    return fmt::format("{}; {} of {} fired", text, coveredIn(result), counted(result.fired.size(), "transition"));
}

std::string failureOf(const LogResult& result) {
    if (!result.failure) {
        return {};
    }
    const LogFailure& failure = *result.failure;
    return fmt::format(
        "At {}, {} in state {}:\n  allowed: {}\n  logged:  {}\n{}", placeInLog(failure.step.line, failure.caseName),
        failure.step.input.empty() ? "with no input" : failure.step.input, printState(failure.step.state),
        failure.allowed, failure.actual, failure.advice.empty() ? "" : "  " + failure.advice + '\n');
}

std::string gapsOf(const LogResult& result) {
    std::string text;
    for (const LogGap& gap : result.gaps) {
        text += fmt::format("Not judged from {}: {}\n", placeInLog(gap.line, gap.caseName), gap.reason);
    }
    if (const std::int64_t more = result.inconclusiveCases - std::ssize(result.gaps); more > 0) {
        text += fmt::format("And {}.\n", counted(more, "more inconclusive case"));
    }
    return text;
}

std::string transitionsInWords(std::span<const int> transitions, const Model& model) {
    std::string text;
    for (const int transition : transitions) {
        text += (text.empty() ? "" : ", ") + model.transitions[transition].name;
    }
    return text;
}

std::string printLogReport(const LogResult& result, const Model& model) {
    Json gaps = Json::array();
    for (const LogGap& gap : result.gaps) {
        gaps.push_back({{"line", gap.line}, {"case", caseJson(gap.caseName)}, {"reason", gap.reason}});
    }
    Json fired = Json::object();
    for (std::size_t i = 0; i < result.fired.size(); ++i) {
        appendField(fired, model.transitions[i].name, result.fired[i]);
    }
    const Json report = {
        {"outcome", nameIn(kLogOutcomeNames, outcomeOf(result))},
        {"lines", result.lines},
        {"compared", result.compared},
        {"unchecked", result.unchecked},
        {"skipped", result.skipped},
        {"cases", result.cases},
        {"inconclusiveCases", result.inconclusiveCases},
        {"inconclusive", std::move(gaps)},
        {"failure", result.failure ? logFailureJson(*result.failure, model) : Json()},
        {"badLine", result.badLine ? Json{{"line", result.badLine->line}, {"cause", result.badLine->cause}} : Json()},
        {"coverage",
         {{"covered", coveredIn(result)}, {"transitions", result.fired.size()}, {"fired", std::move(fired)}}}};
    std::string text;
    for (const auto& [name, value] : report.get_ref<const Json::object_t&>()) {
        text += fmt::format("{}\n  \"{}\": {}", text.empty() ? '{' : ',', name, printJson(value));
    }
    return text + "\n}\n";
}

std::string printLogJunit(const LogResult& result, const std::string& modelName, const std::string& logName) {
    const std::string_view element = junitElementOf(result);
    const QString outcome = xmlText(nameIn(kLogOutcomeNames, outcomeOf(result)));
    QByteArray bytes;
    QXmlStreamWriter xml(&bytes);
    xml.setAutoFormatting(true);
    xml.writeStartDocument();
    xml.writeStartElement("testsuites");
    xml.writeStartElement("testsuite");
    xml.writeAttribute("name", xmlText(modelName));
    xml.writeAttribute("tests", "1");
    for (const auto& [attribute, counts] :
         {std::pair{"failures", "failure"}, {"errors", "error"}, {"skipped", "skipped"}}) {
        xml.writeAttribute(attribute, element == counts ? "1" : "0");
    }
    xml.writeStartElement("testcase");
    xml.writeAttribute("classname", xmlText(modelName));
    xml.writeAttribute("name", xmlText(logName));
    if (!element.empty()) {
        xml.writeStartElement(xmlText(element));
        if (element != "skipped") {
            xml.writeAttribute("type", outcome);
        }
        xml.writeAttribute("message", xmlText(verdictOf(result)));
        xml.writeCharacters(xmlText(failureOf(result) + gapsOf(result)));
        xml.writeEndElement();
    }
    xml.writeTextElement("system-out", xmlText(summaryOf(result)));
    xml.writeEndDocument();
    return bytes.toStdString();
}

} // namespace pathfront::inline system
