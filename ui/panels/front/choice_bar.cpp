#include "ui/panels/front/choice_bar.h"

#include "core/generate/fronts/choosing.h"
#include "ui/widgets/controls.h"

#include <QButtonGroup>
#include <QHBoxLayout>
#include <QSpinBox>
#include <QToolButton>

namespace pathfront::inline panels {

ChoiceBar::ChoiceBar() : buttons_(new QButtonGroup(this)) {
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(3);
    const auto add = [&](const QString& name, const QString& help, const ChoiceRule& rule) {
        auto* button = new QToolButton;
        button->setText(name);
        button->setCheckable(true);
        button->setProperty("chip", true);
        describeControl(button, name, help);
        connect(button, &QToolButton::clicked, this, [this, rule] { Q_EMIT ruleChosen(rule); });
        buttons_->addButton(button);
        layout->addWidget(button);
        return button;
    };
    auto* inputs = new QSpinBox;
    inputs->setRange(0, FrontOptions::kLongestSequence);
    inputs->setValue(10);
    inputs->setFixedWidth(fontMetrics().horizontalAdvance(u'0') * 7);
    inputs->setProperty("chip", true);
    describeControl(inputs, tr("Most inputs"), tr("The most inputs that the chosen test may have"));

    add(tr("Shortest"), tr("Choose the test with the fewest inputs"), shortestPoint);
    add(tr("Knee"), tr("Choose the test after which further inputs buy less"), kneePoint);
    add(tr("Most thorough"), tr("Choose the test that covers the most"), mostThoroughPoint);
    QToolButton* within = add(tr("Within"), tr("Choose the most thorough test with at most so many inputs"),
                              [inputs](const TargetFront& front) { return bestPointWithin(front, inputs->value()); });
    connect(inputs, &QSpinBox::valueChanged, within, &QToolButton::click);
    layout->addWidget(inputs);
    layout->addStretch();
}

void ChoiceBar::chooseShortest() {
    buttons_->buttons().first()->click();
}

void ChoiceBar::release() {
    if (QAbstractButton* pressed = buttons_->checkedButton()) {
        buttons_->setExclusive(false);
        pressed->setChecked(false);
        buttons_->setExclusive(true);
    }
}

} // namespace pathfront::inline panels
