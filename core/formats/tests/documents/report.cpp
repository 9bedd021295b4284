#include "core/engine/stimuli.h"
#include "core/formats/tests/documents/step_rows.h"
#include "core/formats/tests/formats.h"
#include "core/formats/tests/templates.h"
#include "core/formats/tests/text.h"
#include "core/generate/faults/invariants.h"
#include "core/generate/mutants/score.h"
#include "core/generate/outcome.h"
#include "core/generate/suites/coverage.h"
#include "core/generate/suites/margin.h"
#include "core/model/input_error.h"
#include "core/model/name_table.h"
#include "core/model/print/printer.h"

#include <fmt/format.h>

#include <map>
#include <ranges>
#include <set>

namespace pathfront::inline formats::exporting {
namespace {

using Disagreements = std::vector<std::optional<std::size_t>>;

std::string html(std::string_view text) {
    return QString::fromStdString(oneLine(text)).toHtmlEscaped().toStdString();
}

std::string htmlTable(std::initializer_list<std::string_view> headings, const std::string& rows) {
    const auto cell = [](std::string_view heading) { return fmt::format("<th>{}</th>", heading); };
    return fmt::format("<table><tr>{}</tr>\n{}</table>", joined(headings, cell, ""), rows);
}

std::string htmlCard(const std::string& content, std::string_view style = {}) {
    return fmt::format("<div class=\"card {}\">{}</div>\n", style, content);
}

std::string reportSummary(const ExportRequest& request, const Disagreements& stale) {
    std::size_t inputs = 0;
    std::size_t outputs = 0;
    std::vector<std::string> links;
    for (std::size_t i = 0; i < stale.size(); ++i) {
        const TestCase& test = request.suite.tests[i];
        inputs += test.trace.steps.size();
        outputs += test.trace.start.outputs.size();
        for (const Step& step : test.trace.steps) {
            outputs += step.outputs.size();
        }
        if (stale[i]) {
            links.push_back(fmt::format("<a href=\"#test-{}\">{}</a>", i + 1, html(test.name)));
        }
    }
    const auto figure = [](std::size_t count, std::string_view label) {
        return htmlCard(fmt::format(R"(<span class="quiet">{}</span><b class="figure">{}</b>)", label, count));
    };
    const std::string warning =
        htmlCard(fmt::format("<b>The model no longer agrees with {}:</b> {}. Their steps are shown as they were saved; "
                             "coverage counts what the model does now.",
                             counted(links.size(), "test"), joined(links, std::identity())),
                 "warning");
    return fmt::format("{}<div class=\"grid\">{}{}{}{}</div>", links.empty() ? "" : warning,
                       figure(stale.size(), "Tests"), figure(inputs, "Inputs"), figure(outputs, "Expected outputs"),
                       figure(stale.size() - links.size(), "Agree with the model"));
}

/// What keeps the search that made the tests from being a success; empty if nothing does.
std::string reportOutcome(const TestSuite& suite) {
    const SuiteOutcome outcome = outcomeOf(suite);
    std::string text;
    if (!suite.guarantee.empty()) {
        text += htmlCard("<b>Guarantee:</b> " + html(suite.guarantee));
    }
    for (const FaultRecord& fault : suite.faults.value_or(std::vector<FaultRecord>())) {
        text += htmlCard("<b>The model has a fault:</b> " + html(describe(fault)), "warning");
    }
    if (outcome.blocked + outcome.unknown > 0) {
        text += htmlCard(R"(<b>Some goals have no test:</b> <a href="#Verdicts">)" + html(outcome.tally()) + "</a>",
                         "warning");
    }
    return text;
}

std::string reportDiagram(const ExportRequest& request) {
    const std::string svg = request.diagram ? request.diagram() : "";
    const std::size_t start = svg.find("<svg");
    return start == std::string::npos ? "" : htmlCard(svg.substr(start), "diagram");
}

/// `points` index the tests, in order of F2.
std::string frontChart(const std::vector<TestCase>& tests, const std::vector<std::size_t>& points) {
    const auto f1 = [&](std::size_t point) { return *tests[point].f1; };
    const auto [least, most] = std::ranges::minmax(points, {}, f1);
    const double shortest = *tests[points.front()].f2;
    const double longest = *tests[points.back()].f2;
    const auto share = [](double value, double low, double high) {
        return high > low ? (value - low) / (high - low) : 0.5;
    };
    const auto xOf = [&](double f2) { return 42 + (154 * share(f2, shortest, longest)); };
    const auto yOf = [&](double value) { return 94 - (84 * share(value, f1(least), f1(most))); };
    std::string line;
    std::string marks;
    for (const std::size_t point : points) {
        const double x = xOf(*tests[point].f2);
        const double y = yOf(f1(point));
        line += line.empty() ? fmt::format("M{:.1f} {:.1f}", x, y) : fmt::format("H{:.1f}V{:.1f}", x, y);
        marks += fmt::format(R"(<a href="#test-{}"><circle cx="{:.1f}" cy="{:.1f}" r="3.5"><title>{}: F1 {:g}, F2 {:g})"
                             "</title></circle></a>",
                             point + 1, x, y, html(tests[point].name), f1(point), *tests[point].f2);
    }
    for (const double value : std::set{f1(least), f1(most)}) {
        marks += fmt::format(R"(<text x="28" y="{:.1f}" text-anchor="end">{:.4g}</text>)", yOf(value) + 3, value);
    }
    for (const double value : std::set{shortest, longest}) {
        marks += fmt::format(R"(<text x="{:.1f}" y="115" text-anchor="middle">{:.5g}</text>)", xOf(value), value);
    }
    return fmt::format(R"(<svg class="front" viewBox="0 0 210 130"><path d="M32 4V103H206"/><path d="{}"/>{})"
                       R"(<text x="119" y="128" text-anchor="middle">F2</text><text y="55">F1</text></svg>)",
                       line, marks);
}

std::string reportFronts(const std::vector<TestCase>& tests) {
    std::vector<std::vector<std::size_t>> fronts;
    std::map<std::string_view, std::size_t> places;
    for (std::size_t i = 0; i < tests.size(); ++i) {
        if (!tests[i].target.empty() && tests[i].f1 && tests[i].f2) {
            const std::size_t place = places.emplace(tests[i].target, places.size()).first->second;
            fronts.resize(places.size());
            fronts[place].push_back(i);
        }
    }
    std::string charts;
    for (std::vector<std::size_t>& points : fronts) {
        std::ranges::sort(points, {}, [&](std::size_t point) { return std::pair(*tests[point].f2, point); });
        charts += fmt::format(
            "<figure class=\"card\"><figcaption><b>{}</b> <span class=\"quiet\">{}</span></figcaption>{}</figure>\n",
            html(tests[points.front()].target), counted(points.size(), "test"), frontChart(tests, points));
    }
    return charts.empty()
               ? ""
               : "<p class=\"quiet\">Each point is a test for that target. A lower F2 is a shorter test; a lower F1 "
                 "fires more of what affects the target.</p><div class=\"grid\">" +
                     charts + "</div>";
}

/// The cells after a criterion's name. `missedName` gives that of a goal that is not covered, and else nothing.
std::string coverageCells(std::size_t goals, const std::function<std::optional<std::string>(std::size_t)>& missedName) {
    constexpr std::size_t kMostListed = 200;
    std::string listed;
    std::size_t missed = 0;
    for (std::size_t i = 0; i < goals; ++i) {
        if (const auto name = missedName(i); name && ++missed <= kMostListed) {
            listed += html(*name) + "<br>";
        }
    }
    if (goals == 0) {
        return R"(<td colspan="3" class="quiet">The model has none.</td>)";
    }
    return fmt::format(
        R"(<td class="short">{0} of {1}</td><td><progress value="{0}" max="{1}"></progress></td><td width="50%">{2}</td>)",
        goals - missed, goals,
        missed == 0 ? "<span class=\"good\">none</span>"
                    : fmt::format("<details><summary>{}</summary>{}{}</details>", counted(missed, "goal"), listed,
                                  missed > kMostListed ? "and more" : ""));
}

std::string coverageCells(const MachineRef& machine, Criterion criterion, std::span<const Inputs> tests,
                          std::int64_t margin) {
    if (countsMutants(criterion)) {
        const MutationScore score = scoreMutants(machine, tests);
        const Exposure wanted = criterion == Criterion::Default ? Exposure::Outputs : Exposure::State;
        return coverageCells(score.mutants.size(), [&](std::size_t i) {
            return score.best[i] < wanted ? std::optional(score.mutants[i].name()) : std::nullopt;
        });
    }
    const GoalSet goals(withMargin(machine, criterion == Criterion::Transitions ? margin : 0), criterion);
    std::vector<Inputs> kept;
    std::ranges::transform(tests, std::back_inserter(kept), std::bind_front(whileKeepingMargin, machine, goals.real()));
    const std::vector<std::optional<Hit>> hits = coverageOf(goals, kept);
    return coverageCells(hits.size(),
                         [&](std::size_t i) { return hits[i] ? std::nullopt : std::optional(goals.goals()[i].name); });
}

std::string reportCoverage(const ExportRequest& request, bool isComplete) {
    std::vector<Inputs> tests;
    tests.reserve(request.suite.tests.size());
    for (const TestCase& test : request.suite.tests) {
        tests.push_back(stimuliOf(*request.machine, test.trace));
    }
    std::string rows;
    for (const auto& [criterion, name] : criterionNames()) {
        std::string cells;
        try {
            cells = criterion != Criterion::Complete
                        ? coverageCells(request.machine, criterion, tests, marginOf(request.suite))
                    : isComplete ? R"(<td colspan="3" class="good">The guarantee above holds.</td>)"
                                 : R"(<td colspan="3" class="quiet">These tests carry no guarantee.</td>)";
        } catch (const InputError& tooMany) {
            cells = R"(<td colspan="3" class="quiet">)" + html(tooMany.what()) + "</td>";
        }
        rows += fmt::format("<tr><td class=\"short\">{}</td>{}</tr>\n",
                            criterion == Criterion::Default ? "mutants, by outputs alone" : name, cells);
    }
    return "<p class=\"quiet\">Of the tests in this report. The totals include goals that no test can meet.</p>" +
           htmlCard(htmlTable({"Criterion", "Covered", "", "Not covered"}, rows));
}

std::string reportVerdicts(const TestSuite& suite) {
    std::vector<std::string> covered;
    std::string rows;
    if (suite.mutants) {
        rows += fmt::format("<tr><td class=\"short\">caught</td><td colspan=\"2\">{}</td></tr>\n",
                            html(describe(*suite.mutants)));
        const auto unseen = [](const MissedMutant& mutant) { return mutant.why == MissedMutant::Why::Unseen; };
        for (const MissedMutant& mutant : suite.mutants->missed | std::views::filter(unseen) | std::views::take(200)) {
            rows += fmt::format("<tr><td class=\"short quiet\">unseen</td><td>{}</td><td>{}</td></tr>\n",
                                html(mutant.name), html(mutant.reason));
        }
    }
    for (const InvariantVerdict& verdict : suite.invariants) {
        rows += fmt::format("<tr><td class=\"short {}\">{}</td><td colspan=\"2\">{}</td></tr>\n",
                            verdict.status == InvariantStatus::Proved ? "good" : "bad",
                            nameIn(kInvariantStatusNames, verdict.status), html(describe(verdict)));
    }
    for (const Goal& goal : suite.goals) {
        if (goal.status == GoalStatus::Covered) {
            covered.push_back(goal.name);
        } else {
            rows += fmt::format("<tr><td class=\"short {}\">{}</td><td>{}</td><td>{}</td></tr>\n",
                                goal.status == GoalStatus::Infeasible ? "quiet" : "bad",
                                nameIn(kGoalStatusNames, goal.status), html(goal.name), html(goal.reason));
        }
    }
    if (!covered.empty()) {
        rows += fmt::format(R"(<tr><td class="short good">covered</td><td colspan="2">{}</td></tr>)",
                            joined(covered, html));
    }
    return rows.empty() ? ""
                        : "<p class=\"quiet\">As the search gave them when the tests were made.</p>" +
                              htmlCard(htmlTable({"Verdict", "Goal", "Reason"}, rows));
}

std::string reportTests(const MachineRef& machine, const std::vector<TestCase>& tests, const Disagreements& stale) {
    const StepRows steps(machine);
    constexpr std::size_t kMostUnfolded = 12;
    std::string text;
    for (std::size_t i = 0; i < tests.size(); ++i) {
        const TestCase& test = tests[i];
        std::string rows;
        for (const StepRow& row : steps.of(test.trace)) {
            rows += fmt::format("<tr{}><td class=\"short\">{}</td><td>{}</td><td>{}</td><td>{}</td><td>{}</td></tr>\n",
                                stale[i] == row.number ? " class=\"bad\"" : "", row.number,
                                row.number == 0 ? "<i class=\"quiet\">start</i>" : html(row.inputWithConditions()),
                                (row.outputs.empty() ? "<i class=\"quiet\">none</i>" : html(row.outputs)) +
                                    html(row.others),
                                html(row.state), html(row.fired));
        }
        // The id is inside, so that a link to it unfolds the test.
        text += fmt::format(
            "<details class=\"card\"{}><summary><b>{}</b> <span class=\"quiet\">{}{}</span>{}</summary>"
            "<div id=\"test-{}\" style=\"scroll-margin: 60px\"><p class=\"note\">{}</p>{}</div></details>\n",
            tests.size() <= kMostUnfolded || stale[i] ? " open" : "", html(test.name),
            counted(test.trace.steps.size(), "input"), test.goal.empty() ? "" : " · goal: " + html(test.goal),
            stale[i] ? fmt::format(" <span class=\"bad\">The model differs at step {}.</span>", *stale[i]) : "", i + 1,
            joined(linesOf(test.note), html, "\n"),
            htmlTable({"Step", "Input", "Expected outputs", "State", "Fired"}, rows));
    }
    return text;
}

} // namespace

ExportedFiles makeHtml(const ExportRequest& request) {
    const Disagreements stale = disagreements(request.machine, request.suite.tests);
    std::string contents;
    std::string sections;
    const auto add = [&](std::string_view heading, const std::string& body) {
        if (!body.empty()) {
            contents += fmt::format("<a href=\"#{0}\">{0}</a>", heading);
            sections += fmt::format("<section id=\"{0}\"><h2>{0}</h2>\n{1}</section>\n", heading, body);
        }
    };
    const TestSuite verdicts = withoutLapsedVerdicts(request.suite, request.machine);
    add("Diagram", reportDiagram(request));
    add("Coverage", reportCoverage(request, !verdicts.guarantee.empty()));
    add("Verdicts", reportVerdicts(verdicts));
    add("Fronts", reportFronts(request.suite.tests));
    add("Tests", reportTests(request.machine, request.suite.tests, stale));
    return {{mainFileName(request, request.modelName + "-report.html"),
             filled(templateText("report.html"), {{"title", html(request.title())},
                                                  {"contents", contents},
                                                  {"summary", reportOutcome(verdicts) + reportSummary(request, stale)},
                                                  {"sections", sections}})}};
}

} // namespace pathfront::inline formats::exporting
