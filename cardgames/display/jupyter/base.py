"""The base class that activities get where ipywidgets is installed, so that a box accepts them."""

from abc import ABCMeta
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, cast

import ipywidgets  # type: ignore[import-untyped]
import traitlets

from cardgames.scenes.activity import Activity
from cardgames.scenes.types import Reply

if TYPE_CHECKING:
    from cardgames.display.jupyter.widget import ActivityWidget

# A copy of an activity has its own widget and its own observers.
_NOT_COPIED = {"_widget", *vars(traitlets.HasTraits())}


class _Meta(ABCMeta, traitlets.MetaHasTraits):
    """Joins the metaclasses of `Activity` and `Widget`."""


class _CopyableWidget(ipywidgets.Widget):  # type: ignore[misc]
    """`Widget` refuses to be copied. Without these two methods, `copy` uses `__reduce__`."""

    __copy__ = __deepcopy__ = None


class WidgetActivity(Activity, _CopyableWidget, metaclass=_Meta):
    """An activity that is an ipywidgets widget.

    Its comm and traits are those of `widget`, which is made at first use. Until then it has no
    comm, so it is cheap to make and to copy, and ipywidgets keeps no reference to it.
    """

    _activity_class: type[Activity]
    _widget: "ActivityWidget | None" = None
    _ipython_display_ = None  # ipywidgets 7's would be used instead of `_repr_mimebundle_`

    @property
    def widget(self) -> "ActivityWidget":
        from cardgames.display.jupyter.widget import ActivityWidget

        if self._widget is None:
            self._widget = ActivityWidget(self)
        return self._widget

    @property
    def comm(self) -> Any:
        return self.widget.comm

    @property
    def layout(self) -> Any:
        return self.widget.layout

    def traits(self, **metadata: Any) -> Any:
        return self.widget.traits(**metadata)

    def observe(self, handler: Any, *args: Any, **kwargs: Any) -> None:
        # `Widget` registers its own `@observe` methods on each new object. The anywidget has them.
        if not isinstance(handler, traitlets.ObserveHandler):
            self.widget.observe(handler, *args, **kwargs)

    def unobserve(self, *args: Any, **kwargs: Any) -> None:
        self.widget.unobserve(*args, **kwargs)

    def close(self) -> None:
        """Removes all views and releases the widget. The activity can be shown again."""
        if self._widget is not None:
            self._widget.close()

    def handle(self, action: Mapping[str, Any]) -> Reply:
        reply = super().handle(action)
        if self._widget is not None and not reply.get("dropped"):
            self._widget.follow(reply)
        return reply

    def _repr_mimebundle_(self, **_: object) -> Any:
        return self.widget.bundle()

    def __reduce__(self) -> tuple[Any, ...]:
        """Names the plain class, so that a pickle also loads where ipywidgets is missing."""
        state = {name: value for name, value in vars(self).items() if name not in _NOT_COPIED}
        return Activity.__new__, (self._activity_class,), state

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)


def widget_class(activity_class: type[Activity]) -> type[Activity]:
    """Returns a subclass of `activity_class` that is also a widget."""
    if issubclass(activity_class, WidgetActivity):
        return activity_class
    namespace = {
        "_activity_class": activity_class,
        "__module__": activity_class.__module__,
        "__doc__": activity_class.__doc__,
    }
    bases = (WidgetActivity, activity_class)
    return cast(type[Activity], _Meta(activity_class.__name__, bases, namespace))
