#include "core/system/run_reports.h"

#include "core/generate/outcome.h"
#include "core/io/json.h"
#include "core/io/tests_file.h"
#include "core/model/name_table.h"

#include <QXmlStreamWriter>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <numeric>

namespace pathfront::inline system {
namespace {

using RunVerdict = TestResult::Verdict;

bool isSystemFailure(const TestResult& result) {
    return result.failure && (result.failure->isMismatch() || result.failure->kind == RunFailure::Kind::Error);
}

enum class JunitElement { None, Skipped, Failure, Error };

/// JUnit has no "inconclusive". Such a test is skipped, unless a run with nothing compared would then look green.
JunitElement elementFor(const TestResult& result, RunOutcome outcome) {
    switch (result.verdict) {
    case RunVerdict::Passed: return JunitElement::None;
    case RunVerdict::Inconclusive:
        return outcome == RunOutcome::Inconclusive ? JunitElement::Failure : JunitElement::Skipped;

    default: return isSystemFailure(result) ? JunitElement::Failure : JunitElement::Error;
    }
}

void writeTotals(QXmlStreamWriter& xml, std::span<const TestResult> results, std::size_t faults, const QString& name) {
    const double seconds = std::transform_reduce(results.begin(), results.end(), 0.0, std::plus(),
                                                 [](const TestResult& result) { return result.seconds; });
    xml.writeAttribute("name", name);
    xml.writeAttribute("tests", QString::number(results.size() + faults));
    for (const auto& [attribute, element] :
         {std::pair{"failures", JunitElement::Failure}, std::pair{"errors", JunitElement::Error},
          std::pair{"skipped", JunitElement::Skipped}}) {
        const auto isIt = [element, outcome = outcomeOf(results)](const TestResult& result) {
            return elementFor(result, outcome) == element;
        };
        xml.writeAttribute(attribute, QString::number(std::ranges::count_if(results, isIt) +
                                                      (element == JunitElement::Skipped ? faults : 0)));
    }
    xml.writeAttribute("time", QString::number(seconds, 'f', 3));
}

std::string reasonOf(const TestResult& result) {
    if (const std::optional<RunFailure>& failure = result.failure) {
        return fmt::format("At {}: expected {}; got {}{}", placeOf(*failure, result.trace), failure->expected,
                           failure->actual, failure->advice.empty() ? "" : ". " + failure->advice);
    }
    if (result.verdict == RunVerdict::NotRun) {
        return "The run ended before this test was finished.";
    }
    if (result.verdict != RunVerdict::Inconclusive) {
        return result.staleness;
    }
    return result.departure.empty() ? std::string(kWhyInconclusive) : result.departure;
}

void writeProperties(QXmlStreamWriter& xml, const std::vector<std::pair<const char*, std::string>>& properties) {
    if (properties.empty()) {
        return;
    }
    xml.writeStartElement("properties");
    for (const auto& [name, value] : properties) {
        xml.writeEmptyElement("property");
        xml.writeAttribute("name", name);
        xml.writeAttribute("value", xmlText(value));
    }
    xml.writeEndElement();
}

Json causesJson(std::span<const TestResult> results, const Exploration* exploration) {
    Json list = Json::array();
    for (const Cause& cause : exploration != nullptr ? exploration->causes : causesOf(results)) {
        Json json{{"cause", list.size() + 1}, {"summary", cause.summary}, {"failures", cause.failures}};
        if (exploration != nullptr) {
            json["foundAfter"] = cause.foundAfter;
        }
        for (const std::size_t index : cause.results) {
            json["tests"].push_back(results[index].name);
        }
        list.push_back(std::move(json));
    }
    return list;
}

std::string explorationFields(const Exploration& exploration) {
    const Exploration::Coverage& coverage = exploration.coverage;
    Json fired = Json::object();
    for (const auto& [transition, count] : exploration.fired) {
        appendField(fired, transition, count);
    }
    const Json seen{{"transitions", coverage.transitions},
                    {"pairs", coverage.pairs},
                    {"branches", coverage.branches},
                    {"configurations", coverage.configurations}};
    return fmt::format(R"(  "seed": {}, "steps": {}, "walks": {}, "seconds": {:.3f},
  "seen": {},
  "fired": {},
)",
                       exploration.seed, coverage.steps, exploration.walks, exploration.seconds, printJson(seen),
                       printJson(fired));
}

void writeOutcome(QXmlStreamWriter& xml, const TestResult& result, JunitElement element) {
    if (element == JunitElement::Skipped) {
        xml.writeEmptyElement("skipped");
        xml.writeAttribute("message", xmlText("inconclusive: " + reasonOf(result)));
        return;
    }
    const std::optional<RunFailure>& failure = result.failure;
    xml.writeStartElement(element == JunitElement::Failure ? "failure" : "error");
    xml.writeAttribute(
        "type", xmlText(failure ? nameIn(kRunFailureNames, failure->kind) : nameIn(kRunVerdictNames, result.verdict)));
    xml.writeAttribute("message", xmlText(reasonOf(result)));
    xml.writeCharacters(xmlText(explanationOf(result)));
    xml.writeEndElement();
    if (failure && !failure->standardError.empty()) {
        xml.writeTextElement("system-err", xmlText(failure->standardError));
    }
}

Json failureJson(const RunFailure& failure) {
    Json json = {{"kind", nameIn(kRunFailureNames, failure.kind)},
                 {"step", failure.step},
                 {"expected", failure.expected},
                 {"actual", failure.actual},
                 {"stderr", failure.standardError}};
    if (!failure.advice.empty()) {
        json["advice"] = failure.advice;
    }
    return json;
}

Json resultJson(const TestResult& result) {
    Json json{{"name", result.name},
              {"id", result.id},
              {"status", nameIn(kRunVerdictNames, result.verdict)},
              {"seconds", result.seconds}};
    if (result.verdict == RunVerdict::Stale || result.verdict == RunVerdict::Inconclusive) {
        json["reason"] = reasonOf(result);
    }
    if (!result.departure.empty()) {
        json["reached"] = false;
        json.emplace("reason", result.departure);
    }
    if (!result.tags.empty()) {
        json["requirements"] = result.tags;
    }
    if (result.failure) {
        json["failure"] = failureJson(*result.failure);
        json["flaky"] = result.flaky;
        json["cause"] = result.cause;
    }
    if (const auto& shrunk = result.shrunk) {
        Json steps = Json::array();
        for (const Step& step : shrunk->trace.steps) {
            steps.push_back({{"input", step.input}, {"args", jsonOf({step.arguments})}});
        }
        json["shrunk"] = {{"steps", steps},
                          {"failure", failureJson(shrunk->failure)},
                          {"trials", shrunk->trials},
                          {"cutShort", shrunk->cutShort}};
    }
    return json;
}

} // namespace

QString xmlText(std::string_view text) {
    QString legal;
    for (const QChar unit : QString::fromUtf8(text)) {
        const bool isLegal = unit >= u' ' ? unit.unicode() < 0xfffe : unit == u'\n' || unit == u'\t';
        legal += isLegal ? QString(unit) : QString::asprintf("\\u%04x", unit.unicode());
    }
    return legal;
}

std::string printJunit(std::span<const TestResult> results, const std::vector<FaultRecord>& faults,
                       const std::string& suiteName, const Exploration* exploration) {
    const QString name = xmlText(suiteName);
    QByteArray bytes;
    QXmlStreamWriter xml(&bytes);
    xml.setAutoFormatting(true);
    xml.writeStartDocument();
    xml.writeStartElement("testsuites");
    xml.writeStartElement("testsuite");
    writeTotals(xml, results, faults.size(), name);
    const RunOutcome outcome = outcomeOf(results);
    std::vector<std::pair<const char*, std::string>> properties{{"outcome", nameIn(kRunOutcomeNames, outcome)}};
    if (exploration != nullptr) {
        properties.emplace_back("seed", std::to_string(exploration->seed));
        properties.emplace_back("steps", std::to_string(exploration->coverage.steps));
    }
    writeProperties(xml, properties);
    const std::vector<Cause> causes = causesOf(results);
    const auto startCase = [&](const std::string& caseName) {
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", name);
        xml.writeAttribute("name", xmlText(caseName));
    };
    for (const TestResult& result : results) {
        startCase(result.name);
        xml.writeAttribute("time", QString::number(result.seconds, 'f', 3));
        properties.clear();
        for (const std::string& tag : result.tags) {
            properties.emplace_back("requirement", tag);
        }
        if (!result.departure.empty()) {
            properties.emplace_back("goal not reached", result.departure);
        }
        if (result.cause > 0) {
            properties.emplace_back("cause", fmt::format("{}: {}", result.cause, causes[result.cause - 1].summary));
        }
        writeProperties(xml, properties);
        if (const JunitElement element = elementFor(result, outcome); element != JunitElement::None) {
            writeOutcome(xml, result, element);
        }
        xml.writeEndElement();
    }
    for (const FaultRecord& fault : faults) {
        startCase("model fault: " + fault.message);
        xml.writeEmptyElement("skipped");
        xml.writeAttribute("message", xmlText("The model has a fault: " + describe(fault)));
        xml.writeEndElement();
    }
    xml.writeEndDocument();
    return bytes.toStdString();
}

std::string printRunReport(std::span<const TestResult> results, const std::vector<FaultRecord>& faults,
                           const Exploration* exploration) {
    std::string text =
        fmt::format(R"({{"outcome": "{}", "passed": {}, "failed": {}, "inconclusive": {}, "stale": {}, "notRun": {},)",
                    nameIn(kRunOutcomeNames, outcomeOf(results)), countOf(results, RunVerdict::Passed),
                    countOf(results, RunVerdict::Failed), countOf(results, RunVerdict::Inconclusive),
                    countOf(results, RunVerdict::Stale), countOf(results, RunVerdict::NotRun));
    text += '\n' + (exploration != nullptr ? explorationFields(*exploration) : "");
    text += printFaultFields({.faults = faults});
    text += "  \"causes\": " + printJson(causesJson(results, exploration)) + ",\n  \"tests\": [";
    for (const TestResult& result : results) {
        text += (&result == results.data() ? "\n    " : ",\n    ") + printJson(resultJson(result));
    }
    return text + "\n  ]\n}\n";
}

} // namespace pathfront::inline system
