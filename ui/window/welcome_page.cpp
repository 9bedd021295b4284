#include "ui/window/welcome_page.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/layouts.h"
#include "ui/window/model_card.h"
#include "ui/window/model_summary.h"

#include <QAction>
#include <QDir>
#include <QGridLayout>
#include <QShortcut>

namespace pathfront::inline window {
namespace {

constexpr int kCardColumns = 4;

QWidget* cardSection(const QString& title, QGridLayout* grid) {
    grid->setSpacing(12);
    for (int column = 0; column < kCardColumns; ++column) {
        grid->setColumnStretch(column, 1);
        grid->setColumnMinimumWidth(column, 1); // or an empty column would have no spacing
    }
    return widgetWith(vbox({headingLabel(title, 1.15), grid}, 10));
}

} // namespace

WelcomePage::WelcomePage(const Document& document, const Preferences& preferences, ModelOpener& opener)
    : opener_(opener), recent_(new QGridLayout), lessons_(new QGridLayout) {
    recentSection_ = cardSection(tr("Recent"), recent_);
    auto* examples = new QGridLayout;
    auto* charts = new QGridLayout;
    auto* published = new QGridLayout;

    auto* column = new QWidget;
    column->setMaximumWidth(1160);
    QBoxLayout* sections =
        vbox({Stretch{1}, buildHeader(document), recentSection_, cardSection(tr("Start from an example"), examples),
              cardSection(tr("Statecharts: nested states and parallel regions"), charts),
              cardSection(tr("Learn how it works"), lessons_),
              cardSection(tr("More models from the literature"), published), Stretch{2}},
             26);
    column->setLayout(sections);

    setWidget(widgetWith(hbox({column}), {24, 16, 24, 16}));
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setAccessibleName(tr("Welcome"));
    auto* paste = new QShortcut(QKeySequence::Paste, this, opener.pasteAction(), &QAction::trigger);
    paste->setContext(Qt::WidgetWithChildrenShortcut);

    const auto listRecent = [this, &preferences] { listRecentFiles(preferences.recentFiles()); };
    listRecent();
    connect(&preferences, &Preferences::recentFilesChanged, this, listRecent);
    listExamples(examples, charts, published);
}

QLayout* WelcomePage::buildHeader(const Document& document) {
    auto* logo = new QLabel;
    logo->setPixmap(applicationIcon().pixmap(QSize(60, 60), std::max(devicePixelRatio(), 2.0)));

    QLabel* summary = quietLabel(tr("Turn a state machine into tests: open a model, click a transition, press Run."));
    QBoxLayout* words = vbox({headingLabel(QStringLiteral("Pathfront"), 2), shrinkable(summary)}, 2);

    auto* back = new QPushButton(tr("Back to the Model"));
    describeControl(back, back->text(), tr("Return to the model that is open"));
    back->hide();
    document.listen(Document::Replaced, back, &QWidget::show);
    connect(back, &QPushButton::clicked, this, &WelcomePage::dismissed);

    return hbox({logo, {words, 1}, back, actionButton(opener_.newAction()), actionButton(opener_.openAction())}, 12);
}

void WelcomePage::offerLessons(const QList<QAction*>& actions) {
    for (QAction* action : actions) {
        auto* card = new ModelCard(action->iconText(), action->data().toString(), action->toolTip());
        lessons_->addWidget(card, 0, lessons_->count());
        connect(card, &QAbstractButton::clicked, action, &QAction::trigger);
    }
}

void WelcomePage::listRecentFiles(const QStringList& paths) {
    while (const std::unique_ptr<QLayoutItem> item{recent_->takeAt(0)}) {
        delete item->widget();
    }
    for (const QString& path : paths.mid(0, kCardColumns)) {
        const QFileInfo file(path);
        addCard(recent_, new ModelCard(file.fileName(), QDir::toNativeSeparators(file.path()), {}), path);
    }
    recentSection_->setVisible(!paths.isEmpty());
}

void WelcomePage::listExamples(QGridLayout* first, QGridLayout* charts, QGridLayout* others) {
    const QStringList goodToStartWith{"checkout", "login", "mqtt-broker", "mqtt-client", "orders", "redis", "vending"};
    std::map<QString, LoadedModel> byTitle;
    for (const QFileInfo& file : QDir(QStringLiteral(":/models")).entryInfoList()) {
        const LoadedModel example = loadModel(file.filePath());
        byTitle.emplace(QString::fromStdString(example.compileResult->machine->model().title), example);
    }
    for (const auto& [title, example] : byTitle) {
        const QString size = sizeSummary(example.compileResult->machine->model());
        addCard(goodToStartWith.contains(QFileInfo(example.path).baseName()) ? first
                : example.compileResult->machine->model().isChart()          ? charts
                                                                             : others,
                new ModelCard(title, size, openingComment(*example.syntax)), example.path);
    }
}

void WelcomePage::addCard(QGridLayout* grid, QAbstractButton* card, const QString& path) {
    grid->addWidget(card, grid->count() / kCardColumns, grid->count() % kCardColumns);
    connect(card, &QAbstractButton::clicked, this, [this, path] { opener_.open(path); });
}

} // namespace pathfront::inline window
