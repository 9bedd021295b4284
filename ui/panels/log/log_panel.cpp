#include "ui/panels/log/log_panel.h"

#include "core/system/logs/log_file.h"
#include "core/system/logs/log_reports.h"
#include "ui/panels/log/log_views.h"
#include "ui/panels/run/junit_file.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/layouts.h"

#include <QFileDialog>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QSpinBox>
#include <QStackedLayout>
#include <QTabWidget>

namespace pathfront::inline panels {
namespace {

enum LogTab { WayTab, CoverageTab, GapsTab };

constexpr int kLongestTolerance = 3'600'000;
constexpr int kProgressSteps = 1000;

/// The tooltip has the rest.
QString shortened(const std::string& words) {
    constexpr int kLongest = 200;
    return truncated(QString::fromStdString(words).replace(u'\n', u' '), kLongest);
}

} // namespace

LogPanel::LogPanel(const Document& document, Selection& selection, Highlight& highlight)
    : document_(document), session_(document),
      open_(makeAction({}, tr("Replay a Lo&g…"), tr("Judge a log of your system against the model"), this,
                       &LogPanel::chooseFile)),
      again_(makeAction({}, {}, {}, this, [this] { session_.isRunning() ? session_.stop() : open(session_.path()); })),
      saveJunit_(makeAction({}, tr("Save JUnit…"), tr("Write the result as JUnit XML"), this, &LogPanel::saveJunit)),
      name_(elided(plainLabel())), tolerance_(spinBox(0, kLongestTolerance, 0)), progress_(new QProgressBar),
      sign_(new QLabel), verdict_(wordWrapped(shrinkable(headingLabel()))),
      details_(wordWrapped(shrinkable(plainLabel()))), summary_(wordWrapped(shrinkable(quietLabel()))),
      tabs_(new QTabWidget), pages_(new QStackedLayout) {
    open_->setIconText(tr("Open a Log…"));
    saveJunit_->setIconText(saveJunit_->text()); // newer Qt would drop the ellipsis
    tolerance_->setSuffix(tr(" ms"));
    tolerance_->setKeyboardTracking(false);
    describeControl(tolerance_, tr("Tolerance"), tr("How far a time stamp may be off"));
    pages_->addWidget(new EmptyState(themedIcon("list", Tone::Quiet), tr("Judge what your system has done"),
                                     tr("Open a log, or drop one on the window. It may be JSON lines or CSV, with the "
                                        "input, args and outputs of each step, and perhaps its time and case.")));
    pages_->addWidget(buildResult(selection, highlight));
    applyLayout(
        this,
        vbox({hbox({primary(actionButton(open_)), Stretch{1}, quietLabel(tr("Tolerance")), tolerance_}), {pages_, 1}}),
        kPanelMargins);

    connect(tolerance_, &QSpinBox::valueChanged, this, [this] {
        if (!session_.path().isEmpty()) {
            open(session_.path());
        }
    });
    connect(&session_, &LogSession::changed, this, &LogPanel::refresh);
    document.listen(Document::MachineChanged, this, &LogPanel::refresh);
    document.listen(Document::Replaced, this, [this] { looking_.cancel(); });
    refresh();
}

// The views go first, as they read the session.
LogPanel::~LogPanel() {
    delete pages_->widget(1);
}

QWidget* LogPanel::buildResult(Selection& selection, Highlight& highlight) {
    progress_->setTextVisible(false);
    progress_->setRange(0, kProgressSteps);
    describeControl(progress_, tr("Progress"), tr("How much of the log has been read"));
    details_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* card = new QFrame;
    card->setProperty("card", true);
    applyLayout(card, vbox({hbox({sign_, {verdict_, 1}}), progress_, details_}), {10, 8, 10, 8});
    tabs_->setAccessibleName(tr("Views of the log"));
    tabs_->setProperty("inner", true);
    const auto page = [](QWidget* view) { return widgetWith(vbox({view}), kPageMargins); };
    addTab(tabs_, page(logWayView(session_, highlight)), tr("Way there"),
           tr("The steps up to the line that is not allowed"));
    addTab(tabs_, page(logCoverageView(session_, highlight, selection)), tr("Coverage"), tr("What the log has fired"));
    addTab(tabs_, page(logGapsView(session_)), tr("Inconclusive"), tr("The cases that were not judged to their ends"));
    return widgetWith(vbox(
        {hbox({{name_, 1}, actionButton(again_)}), card, {tabs_, 1}, hbox({{summary_, 1}, actionButton(saveJunit_)})}));
}

void LogPanel::open(const QString& path) {
    session_.start(QFileInfo(path).absoluteFilePath(), {.tolerance = tolerance_->value()});
    Q_EMIT opened();
}

void LogPanel::openIfLog(const QString& path, const std::function<void()>& otherwise) {
    looking_.start([path] { return looksLikeLog(path); },
                   [this, path, otherwise](bool isLog) { isLog ? open(path) : otherwise(); });
}

void LogPanel::chooseFile() {
    const QString near = !session_.path().isEmpty() ? session_.path()
                         : document_.isBundled()    ? QString()
                                                    : document_.path();
    const QString path =
        QFileDialog::getOpenFileName(this, tr("Open a Log"), QFileInfo(near).path(),
                                     tr("Logs (*.jsonl *.ndjson *.json *.log *.csv *.tsv *.txt);;All files (*)"));
    if (!path.isEmpty()) {
        open(path);
    }
}

void LogPanel::saveJunit() {
    const QFileInfo log(session_.path());
    const std::string model = QFileInfo(document_.fileName()).completeBaseName().toStdString();
    offerToSaveJunit(this, log.dir().filePath(log.completeBaseName()),
                     printLogJunit(session_.result(), model, log.fileName().toStdString()));
}

void LogPanel::refresh() {
    const bool running = session_.isRunning();
    again_->setText(running ? tr("Stop") : tr("Replay"));
    again_->setIcon(themedIcon(running ? "stop" : "run"));
    again_->setToolTip(running ? tr("Stop, and keep the result so far") : tr("Read the log again"));
    again_->setEnabled(running || document_.machine());
    saveJunit_->setEnabled(!running && session_.machine() && session_.trouble().isEmpty());
    name_->setText(QFileInfo(session_.path()).fileName());
    name_->setToolTip(plainToolTip(session_.path()));
    progress_->setVisible(running);
    progress_->setValue(static_cast<int>(session_.share() * kProgressSteps));
    const QString counts = QString::fromStdString(summaryOf(session_.result()));
    summary_->setText(session_.result().fired.empty()             ? QString()
                      : session_.machine() == document_.machine() ? counts
                                                                  : tr("%1 · of an earlier model").arg(counts));
    showVerdict();
    showTabs();
    pages_->setCurrentIndex(session_.path().isEmpty() ? 0 : 1);
}

void LogPanel::showVerdict() {
    const LogResult& result = session_.result();
    const auto show = [this](const char* icon, Tone tone, const QString& verdict, const QString& details) {
        const int size = verdict_->fontMetrics().height();
        sign_->setPixmap(themedIcon(icon, tone).pixmap({size, size}, devicePixelRatio()));
        verdict_->setText(verdict);
        setTextOrHide(details_, details);
        details_->setToolTip(plainToolTip(QString::fromStdString(failureOf(session_.result())).trimmed()));
    };
    const QString why = QString::fromStdString(verdictOf(result)).section(QStringLiteral(": "), 1);
    const QString sentence = why.left(1).toUpper() + why.mid(1) + u'.';
    if (session_.isRunning()) {
        show("waiting", Tone::Quiet, tr("Judging…"), {});
    } else if (!session_.trouble().isEmpty()) {
        show("error", Tone::Error, tr("The log was not judged"), tr("Because %1.").arg(session_.trouble()));
    } else if (const auto& failure = result.failure) {
        const QString input = failure->step.input.empty() ? tr("With no input") : shortened(failure->step.input);
        show("error", Tone::Error, tr("Line %1 is not allowed").arg(failure->step.line),
             tr("%1 in state %2%3\nAllowed: %4\nLogged: %5%6")
                 .arg(input, shortened(failure->step.state),
                      failure->caseName.empty() ? QString() : tr(", in case %1").arg(shortened(failure->caseName)),
                      shortened(failure->allowed), shortened(failure->actual),
                      failure->advice.empty() ? QString() : u'\n' + shortened(failure->advice)));
    } else if (result.badLine) {
        show("error", Tone::Error, tr("Line %1 cannot be read").arg(result.badLine->line),
             shortened(result.badLine->cause));
    } else if (outcomeOf(result) == LogOutcome::Passed) {
        show("check", Tone::Picked, tr("Passed"), sentence);
    } else {
        show("warning", Tone::Warning, result.isWhole ? tr("Inconclusive") : tr("Incomplete"), sentence);
    }
}

void LogPanel::showTabs() {
    const LogResult& result = session_.result();
    const bool isNewFailure = result.failure && !tabs_->isTabVisible(WayTab);
    tabs_->setTabVisible(WayTab, result.failure.has_value());
    tabs_->setTabText(WayTab,
                      !result.failure || result.failure->isWayWhole ? tr("Way there") : tr("End of the way there"));
    tabs_->setTabVisible(GapsTab, !result.gaps.empty());
    tabs_->setTabText(GapsTab, tr("Inconclusive (%1)").arg(result.inconclusiveCases));
    if (isNewFailure || !tabs_->isTabVisible(tabs_->currentIndex()) || result.fired.empty()) {
        tabs_->setCurrentIndex(result.failure ? WayTab : CoverageTab);
    }
}

} // namespace pathfront::inline panels
