#include "ui/canvas/view/busy_notice.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

namespace pathfront::inline canvas {

BusyNotice::BusyNotice(QWidget* parent) : QFrame(parent) {
    setFrameShape(QFrame::StyledPanel);
    setAutoFillBackground(true);
    setCursor(Qt::ArrowCursor);

    auto* progress = new QProgressBar;
    progress->setRange(0, 0);
    progress->setFixedSize(90, 8);
    progress->setAccessibleName(tr("Layout in progress"));
    auto* cancel = new QPushButton(tr("Cancel"));
    cancel->setToolTip(tr("Stop waiting for the layout"));
    cancel->setAccessibleName(tr("Cancel the layout"));
    connect(cancel, &QPushButton::clicked, this, &BusyNotice::cancelRequested);

    auto* row = new QHBoxLayout(this);
    row->setSpacing(12);
    row->addWidget(new QLabel(tr("Laying out the diagram…")));
    row->addWidget(progress);
    row->addWidget(cancel);

    delay_.setSingleShot(true);
    delay_.setInterval(250);
    connect(&delay_, &QTimer::timeout, this, &QWidget::show);
    hide();
}

void BusyNotice::setBusy(bool busy) {
    if (busy) {
        delay_.start();
    } else {
        delay_.stop();
        hide();
    }
}

} // namespace pathfront::inline canvas
