#include "ui/classroom/lesson_bar.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/layouts.h"

#include <QGridLayout>

namespace pathfront::inline classroom {

LessonBar::LessonBar(const LessonScene& scene)
    : scene_(scene), title_(headingLabel()), count_(quietLabel()), text_(wordWrapped(plainLabel())),
      sign_(plainLabel()), task_(wordWrapped(headingLabel({}, 1.1))), previous_(addAction(tr("Previous"))),
      next_(addAction(QString())) {
    setAccessibleName(tr("Lesson"));
    setProperty("lesson", true);
    hide();
    previous_->setToolTip(tr("Go back one card"));
    next_->setToolTip(tr("Go on with the lesson"));
    QAction* leave = addAction(tr("End Lesson"), this, &QWidget::hide);
    leave->setToolTip(tr("Put the cards away, and keep the window as it is"));
    connect(previous_, &QAction::triggered, this, [this] { turnTo(card_ - 1); });
    connect(next_, &QAction::triggered, this, [this] { card_ + 1 < std::ssize(done_) ? turnTo(card_ + 1) : hide(); });

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(16, 8, 16, 8);
    grid->setHorizontalSpacing(20);
    grid->setVerticalSpacing(4);
    grid->addWidget(title_, 0, 0);
    grid->addWidget(count_, 1, 0);
    grid->addWidget(text_, 0, 1);
    grid->addLayout(hbox({sign_, {task_, 1}}, 6), 1, 1);
    grid->addWidget(actionButton(leave), 0, 2);
    grid->addLayout(hbox({actionButton(previous_), primary(actionButton(next_))}, 6), 1, 2);
    grid->setColumnStretch(1, 1);

    scene.document.listen(Document::Replaced, this, &QWidget::hide);
    connect(&scene.highlight, &Highlight::stateChanged, this, &LessonBar::notice);
    connect(&scene.highlight, &Highlight::pathChanged, this, &LessonBar::notice);
    connect(&scene.search, &SearchSession::resultsChanged, this, &LessonBar::notice);
    connect(&scene.suite, &Suite::changed, this, &LessonBar::notice);
    connect(&scene.stepThrough, &StepThrough::changed, this, &LessonBar::notice);
}

void LessonBar::begin(Lesson lesson) {
    hide();
    lesson_ = std::move(lesson);
    done_.assign(lesson_.cards.size(), false);
    turnTo(0);
}

void LessonBar::turnTo(int card) {
    const LessonPlace place = lesson_.cards[card].place;
    Q_EMIT placeNeeded(place, isHidden() || place != lesson_.cards[card_].place);
    card_ = card;
    show();
    refresh();
    notice();
}

void LessonBar::notice() {
    if (!isHidden() && !done_[card_] && lesson_.cards[card_].isDone(scene_)) {
        done_[card_] = true;
        refresh();
    }
}

void LessonBar::refresh() {
    const LessonCard& card = lesson_.cards[card_];
    const bool done = done_[card_];
    title_->setText(lesson_.title);
    count_->setText(tr("Card %1 of %2").arg(card_ + 1).arg(done_.size()));
    text_->setText(card.text);
    task_->setText(done ? tr("Done. %1").arg(card.outcome) : card.task);
    const QIcon sign = done ? themedIcon("check", Tone::Picked) : themedIcon("chevron-right", Tone::Accent);
    sign_->setPixmap(sign.pixmap(QSize(20, 20), devicePixelRatio()));
    previous_->setEnabled(card_ > 0);
    next_->setText(card_ + 1 == std::ssize(done_) ? tr("Finish") : done ? tr("Next") : tr("Skip"));
}

} // namespace pathfront::inline classroom
