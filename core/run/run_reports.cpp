#include "core/run/run_reports.h"

#include "core/io/json.h"
#include "core/model/name_table.h"

#include <QXmlStreamWriter>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <numeric>

namespace pathfront {
namespace {

using RunVerdict = TestResult::Verdict;

/// XML cannot hold most control characters, not even as references.
QString xmlText(std::string_view text) {
    QString legal;
    for (const QChar unit : QString::fromUtf8(text)) {
        const bool isLegal = unit >= u' ' ? unit.unicode() < 0xfffe : unit == u'\n' || unit == u'\t';
        legal += isLegal ? QString(unit) : QString::asprintf("\\u%04x", unit.unicode());
    }
    return legal;
}

bool isSystemFailure(const TestResult& result) {
    return result.failure && (result.failure->isMismatch() || result.failure->kind == RunFailure::Kind::Error);
}

void writeTotals(QXmlStreamWriter& xml, std::span<const TestResult> results, const QString& name) {
    const std::size_t failures = std::ranges::count_if(results, isSystemFailure);
    const double seconds = std::transform_reduce(results.begin(), results.end(), 0.0, std::plus(),
                                                 [](const TestResult& result) { return result.seconds; });
    xml.writeAttribute("name", name);
    xml.writeAttribute("tests", QString::number(results.size()));
    xml.writeAttribute("failures", QString::number(failures));
    xml.writeAttribute("errors", QString::number(countOf(results, RunVerdict::Failed) - failures +
                                                 countOf(results, RunVerdict::Stale)));
    xml.writeAttribute("skipped", QString::number(countOf(results, RunVerdict::NotRun)));
    xml.writeAttribute("time", QString::number(seconds, 'f', 3));
}

void writeOutcome(QXmlStreamWriter& xml, const TestResult& result) {
    if (result.verdict == RunVerdict::NotRun) {
        xml.writeEmptyElement("skipped");
        return;
    }
    const std::optional<RunFailure>& failure = result.failure;
    xml.writeStartElement(isSystemFailure(result) ? "failure" : "error");
    xml.writeAttribute("type", xmlText(failure ? nameIn(kRunFailureNames, failure->kind) : "stale"));
    xml.writeAttribute("message",
                       xmlText(failure ? fmt::format("At {}: expected {}; got {}", placeOf(*failure, result.trace),
                                                     failure->expected, failure->actual)
                                       : result.staleness));
    xml.writeCharacters(xmlText(explanationOf(result)));
    xml.writeEndElement();
    if (failure && !failure->standardError.empty()) {
        xml.writeTextElement("system-err", xmlText(failure->standardError));
    }
}

Json failureJson(const RunFailure& failure) {
    return {{"kind", nameIn(kRunFailureNames, failure.kind)},
            {"step", failure.step},
            {"expected", failure.expected},
            {"actual", failure.actual},
            {"stderr", failure.standardError}};
}

Json resultJson(const TestResult& result) {
    Json json{{"name", result.name},
              {"id", result.id},
              {"status", nameIn(kRunVerdictNames, result.verdict)},
              {"seconds", result.seconds}};
    if (result.verdict == RunVerdict::Stale) {
        json["reason"] = result.staleness;
    }
    if (result.failure) {
        json["failure"] = failureJson(*result.failure);
        json["flaky"] = result.flaky;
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

std::string printJunit(std::span<const TestResult> results, const std::string& suiteName) {
    const QString name = xmlText(suiteName);
    QByteArray bytes;
    QXmlStreamWriter xml(&bytes);
    xml.setAutoFormatting(true);
    xml.writeStartDocument();
    xml.writeStartElement("testsuites");
    xml.writeStartElement("testsuite");
    writeTotals(xml, results, name);
    for (const TestResult& result : results) {
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", name);
        xml.writeAttribute("name", xmlText(result.name));
        xml.writeAttribute("time", QString::number(result.seconds, 'f', 3));
        if (result.verdict != RunVerdict::Passed) {
            writeOutcome(xml, result);
        }
        xml.writeEndElement();
    }
    xml.writeEndDocument();
    return bytes.toStdString();
}

std::string printRunReport(std::span<const TestResult> results) {
    std::string text = fmt::format(R"({{"passed": {}, "failed": {}, "stale": {}, "notRun": {}, "tests": [)",
                                   countOf(results, RunVerdict::Passed), countOf(results, RunVerdict::Failed),
                                   countOf(results, RunVerdict::Stale), countOf(results, RunVerdict::NotRun));
    for (const TestResult& result : results) {
        text += (&result == results.data() ? "\n  " : ",\n  ") + printJson(resultJson(result));
    }
    return text + "\n]}\n";
}

} // namespace pathfront
