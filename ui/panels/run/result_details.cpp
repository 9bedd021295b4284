#include "ui/panels/run/result_details.h"

#include "ui/panels/run/exploration_view.h"
#include "ui/panels/steps/steps_view.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <QCheckBox>
#include <QFontDatabase>
#include <QPlainTextEdit>

namespace pathfront::inline panels {
namespace {

/// The tooltip and the reports have the rest.
QString briefly(const std::string& words) {
    constexpr int kLongest = 160;
    return truncated(QString::fromStdString(words).replace(u'\n', u' '), kLongest);
}

std::set<ElementId> statesAfter(const Model& model, const Step& step) {
    std::set<ElementId> states;
    const std::string names = '+' + step.state + '+';
    for (const State& state : model.written().states) {
        if (model.isChart() ? names.find('+' + state.name + '+') != std::string::npos : step.state == state.name) {
            states.insert(state.id);
        }
    }
    return states;
}

} // namespace

RunResultDetails::RunResultDetails(const SuiteContext& context, const RunSession& session)
    : context_(context), session_(session), card_(new QFrame), contrast_(wordWrapped(shrinkable(plainLabel()))),
      shrunk_(new QCheckBox(tr("Shrunk"))), steps_(new StepsView(context.document, context.highlight)),
      errors_(new QPlainTextEdit) {
    constexpr int kErrorLines = 3;
    contrast_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    shrunk_->setChecked(true);
    describeControl(shrunk_, tr("Shrunk"), tr("Show the shortest failing sequence that was found, or else the test"));
    keep_ = makeAction({}, tr("Keep as test"), tr("Add the shrunk sequence to the suite"), this, [this] {
        const auto& exploration = session_.exploration();
        context_.suite.add(shrunkTestOf(result()),
                           exploration ? originOfTests(*exploration) : TestSuite{.command = "run"});
    });
    errors_->setReadOnly(true);
    errors_->setProperty("field", true);
    errors_->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    errors_->setMaximumHeight((kErrorLines + 1) * errors_->fontMetrics().lineSpacing());
    describeControl(errors_, tr("Standard error"), tr("What the adapter wrote to standard error during this test"));
    steps_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);

    keeping_ = widgetWith(vbox({shrunk_, actionButton(keep_)}));
    card_->setProperty("card", true);
    applyLayout(card_, hbox({{contrast_, 1}, keeping_}), {10, 6, 6, 6});
    applyLayout(this, vbox({card_, {steps_, 1}, errors_}));

    connect(shrunk_, &QCheckBox::toggled, this, &RunResultDetails::refresh);
    connect(&context.suite, &Suite::changed, this, &RunResultDetails::offerKeeping);
    connect(&session, &RunSession::aboutToReset, this, [this] { present(-1); });
    connect(&session, &RunSession::resultChanged, this, [this](int changed) {
        if (changed == row_) {
            refresh();
        }
    });
    refresh();
}

void RunResultDetails::present(int row) {
    row_ = row;
    refresh();
}

const TestResult& RunResultDetails::result() const {
    static const TestResult kNone;
    return row_ < 0 ? kNone : session_.results()[row_];
}

QString RunResultDetails::wordsFor(const RunFailure* failure, const Trace& trace) const {
    if (result().verdict == TestResult::Verdict::Stale) {
        return tr("Not run, as the model no longer agrees with it. %1 Accept or repair it under Tests.")
            .arg(briefly(result().staleness));
    }
    if (failure == nullptr) {
        return QString::fromStdString(explanationOf(result())).trimmed();
    }
    const QString flaky = tr("\nFlaky: the same inputs do not always fail alike.");
    return tr("At %1\nExpected: %2\nActual: %3%4")
        .arg(briefly(placeOf(*failure, trace)), briefly(failure->expected), briefly(failure->actual),
             QString::fromStdString(failure->advice.empty() ? "" : '\n' + failure->advice) +
                 (result().flaky ? flaky : QString()));
}

void RunResultDetails::refresh() {
    const TestResult& shown = result();
    const bool isShrunk = shown.shrunk && shrunk_->isChecked();
    const RunFailure* failure = isShrunk ? &shown.shrunk->failure : shown.failure ? &*shown.failure : nullptr;
    Trace trace = isShrunk ? shown.shrunk->trace : shown.trace;
    trace.steps.resize(failure != nullptr ? failure->step : trace.steps.size());

    contrast_->setText(wordsFor(failure, trace));
    contrast_->setToolTip(plainToolTip(QString::fromStdString(explanationOf(shown)).trimmed()));
    card_->setVisible(!contrast_->text().isEmpty());
    keeping_->setVisible(isWorthKeeping(shown, session_.exploration().has_value()));
    shrunk_->setVisible(shown.shrunk.has_value());
    offerKeeping();
    errors_->setPlainText(failure != nullptr ? QString::fromStdString(failure->standardError).trimmed() : QString());
    errors_->setVisible(!errors_->document()->isEmpty());
    errors_->moveCursor(QTextCursor::End);
    steps_->setTrace(trace, session_.machine());
    mark_ = {};
    active_.clear();
    if (failure != nullptr) {
        markFailure(trace.steps.empty() ? trace.start : trace.steps.back());
    }
    if (isVisible()) {
        shadeDiagram();
        context_.highlight.setStates(active_);
    }
    // This comes last, so that the diagram ends up showing the failing transition.
    if (failure != nullptr) {
        layout()->activate(); // so that the steps scroll within the room that they will have
        steps_->flagInput(static_cast<int>(failure->step));
        steps_->setCurrentIndex(steps_->model()->index(steps_->model()->rowCount() - 1, 0));
    }
}

void RunResultDetails::shadeDiagram() {
    Shading shading = mark_;
    Shading coverage = explorationShading(session_);
    shading.shades.merge(coverage.shades);
    for (const auto& [element, shade] : shading.shades) {
        shading.legend.try_emplace(shade, coverage.legend[shade]);
    }
    context_.highlight.setShading(std::move(shading));
}

void RunResultDetails::offerKeeping() {
    const bool isNew = isWorthKeeping(result(), session_.exploration().has_value());
    const bool isKept = isNew && context_.suite.contains(shrunkTestOf(result()).id);
    keep_->setEnabled(isNew && !isKept);
    keep_->setIconText(isKept ? tr("In the suite") : keep_->text());
}

// An input that fires nothing fails in its states.
void RunResultDetails::markFailure(const Step& step) {
    const Model& model = session_.machine()->model();
    for (const std::string& name : step.fired) {
        mark_.shades[model.transitions[*indexOf(model.transitions, name)].id] = Shade::Missing;
    }
    const std::set<ElementId> states = statesAfter(model, step);
    if (step.fired.empty()) {
        for (const ElementId state : states) {
            mark_.shades[state] = Shade::Missing;
        }
    }
    // The path alone would leave out the regions in which nothing has fired.
    if (model.isChart()) {
        active_ = states;
    }
    mark_.legend[Shade::Missing] = tr("Fails here");
}

void RunResultDetails::showEvent(QShowEvent* /*event*/) {
    shadeDiagram();
    context_.highlight.setStates(active_);
    steps_->scrollTo(steps_->currentIndex());
}

void RunResultDetails::hideEvent(QHideEvent* /*event*/) {
    context_.highlight.setStates({});
}

} // namespace pathfront::inline panels
