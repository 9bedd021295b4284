#include "ui/canvas/view/breadcrumb.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace pathfront::inline canvas {

Breadcrumb::Breadcrumb(DiagramSource& source, QWidget* parent) : QFrame(parent), source_(source) {
    setAccessibleName(tr("Opened state"));
    setAttribute(Qt::WA_NoMousePropagation);
    setFrameShape(QFrame::StyledPanel);
    setAutoFillBackground(true);
    setCursor(Qt::ArrowCursor);
    applyLayout(this, hbox({}, 2), {2, 2, 10, 2});
    layout()->setSizeConstraint(QLayout::SetFixedSize);
    move(8, 8);
    hide();
    connect(&source, &DiagramSource::changed, this, &Breadcrumb::follow);
}

void Breadcrumb::follow() {
    constexpr int widestName = 150;
    constexpr std::size_t mostNamed = 4;
    std::vector<std::pair<ElementId, QString>> steps;
    for (const SyntaxTree::Entry* entry = source_.opened() == 0 ? nullptr : source_.tree()->find(source_.opened());
         entry != nullptr; entry = source_.tree()->find(entry->parent)) {
        steps.emplace(steps.begin(), entry->id, QString::fromStdString((*entry)->name.text).simplified());
    }
    if (steps == steps_) {
        return;
    }
    steps_ = steps;
    if (isAncestorOf(window()->focusWidget())) {
        parentWidget()->setFocus();
    }
    // The button that was clicked is still sending its signal.
    for (QWidget* old : findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        layout()->removeWidget(old);
        old->hide();
        old->deleteLater();
    }
    steps.emplace(steps.begin(), 0, tr("Whole chart"));
    for (std::size_t i = 0; i < steps.size(); ++i) {
        const auto& [id, name] = steps[i];
        QString text = i > 0 && i + mostNamed < steps.size()
                           ? QStringLiteral("…")
                           : fontMetrics().elidedText(name, Qt::ElideRight, widestName);
        if (i + 1 == steps.size()) {
            layout()->addWidget(headingLabel(u' ' + text));
            break;
        }
        QToolButton* button = textToolButton(text.replace(u'&', QStringLiteral("&&")),
                                             i == 0 ? tr("Show the whole chart") : tr("Show %1").arg(name));
        button->setAutoRaise(true);
        connect(button, &QToolButton::clicked, this, [this, state = id] { source_.open(state); });
        layout()->addWidget(button);
        layout()->addWidget(quietLabel(QStringLiteral("›")));
    }
    setVisible(!steps_.empty());
}

} // namespace pathfront::inline canvas
