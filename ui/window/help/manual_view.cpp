#include "ui/window/help/manual_view.h"

#include "ui/widgets/controls.h"
#include "ui/window/help/manual.h"

#include <QAbstractTextDocumentLayout>
#include <QDesktopServices>
#include <QFileInfo>
#include <QResizeEvent>
#include <QScrollBar>
#include <QTimer>

namespace pathfront::inline window {
namespace {

constexpr int kPageMargin = 24;

} // namespace

ManualView::ManualView() {
    describeControl(this, tr("Page"), tr("A page of the manual. Tab goes from link to link, and Enter follows one."));
    setFrameShape(QFrame::NoFrame);
    setOpenLinks(false);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    document()->setDocumentMargin(kPageMargin);
    document()->setIndentWidth(kPageMargin);
    connect(this, &QTextBrowser::anchorClicked, this, &ManualView::follow, Qt::QueuedConnection);
}

void ManualView::follow(const QUrl& link) {
    if (!link.isRelative()) {
        QDesktopServices::openUrl(link);
    } else if (const QUrl target = url().resolved(link); QFileInfo(manualFile(target)).isFile()) {
        visit(target);
    }
}

void ManualView::visit(const QUrl& url) {
    if (url != this->url()) {
        if (current_ >= 0) {
            visits_[current_].top = verticalScrollBar()->value();
        }
        visits_.resize(++current_);
        visits_.append({url});
    }
    load();
    const QTextBlock heading = manualHeading(*document(), url.fragment());
    scrollTo(heading.isValid()
                 ? qRound(document()->documentLayout()->blockBoundingRect(heading).top()) - kPageMargin / 2
                 : 0);
}

void ManualView::step(int steps) {
    if (canStep(steps)) {
        visits_[current_].top = verticalScrollBar()->value();
        current_ += steps;
        load();
        scrollTo(visits_[current_].top);
    }
}

void ManualView::load() {
    setExtraSelections({});
    readManualPage(manualFile(url()), *document());
    fitPictures();
    Q_EMIT pageChanged();
}

// Scaled here, since the document would neither fit a picture to the page nor smooth it.
void ManualView::fitPictures() {
    const double room = std::max(viewport()->width() - 2 * kPageMargin, 1);
    for (const QTextFragment& fragment : fragmentsOf(*document())) {
        if (fragment.charFormat().isImageFormat()) {
            const QUrl name(fragment.charFormat().toImageFormat().name());
            const QImage whole(manualFile(url().resolved(name)));
            const double width = std::min<double>(whole.width(), room);
            QImage fitted = whole.scaledToWidth(qRound(width * devicePixelRatio()), Qt::SmoothTransformation);
            fitted.setDevicePixelRatio(devicePixelRatio());
            document()->addResource(QTextDocument::ImageResource, name, fitted);
        }
    }
    document()->markContentsDirty(0, document()->characterCount());
}

// Long pages are laid out lazily, which would leave the scroll bar too short.
void ManualView::scrollTo(int top) {
    const QRectF whole = document()->documentLayout()->frameBoundingRect(document()->rootFrame());
    verticalScrollBar()->setMaximum(std::max(qRound(whole.height()) - viewport()->height(), 0));
    verticalScrollBar()->setValue(top);
    setTextCursor(cursorForPosition({kPageMargin, kPageMargin}));
    verticalScrollBar()->setValue(top);
}

int ManualView::search(const QString& text, int direction) {
    QTextCharFormat marked;
    marked.setBackground(QColor(240, 182, 74, 110));
    QList<ExtraSelection> matches;
    for (QTextCursor at = document()->find(text); !at.isNull(); at = document()->find(text, at)) {
        matches.append({at, marked});
    }
    setExtraSelections(matches);
    QTextCursor cursor = textCursor();
    const int from = cursor.selectionStart() + (direction > 0 && cursor.hasSelection() ? 1 : 0);
    const auto count = static_cast<int>(matches.size());
    if (count == 0) {
        cursor.setPosition(cursor.selectionStart());
    } else {
        const auto before = std::ranges::count_if(
            matches, [from](const ExtraSelection& match) { return match.cursor.selectionStart() < from; });
        cursor = matches[(before + (direction < 0 ? count - 1 : 0)) % count].cursor;
    }
    setTextCursor(cursor);
    return count;
}

void ManualView::resizeEvent(QResizeEvent* event) {
    QTextBrowser::resizeEvent(event);
    if (event->size().width() != event->oldSize().width()) {
        fitPictures();
    }
}

// Links keep the colour that they were read with.
void ManualView::changeEvent(QEvent* event) {
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::PaletteChange && current_ >= 0) {
        QTimer::singleShot(0, this, [this] { step(0); });
    }
}

} // namespace pathfront::inline window
