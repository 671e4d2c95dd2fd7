import logging
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)


def _forgiving(method: Callable[..., Any], fallback: Callable[..., Any]) -> Any:
    @wraps(method)
    def call(self: RedisCache, *args: Any, **kwargs: Any) -> Any:
        try:
            return method(self, *args, **kwargs)
        except RedisError as error:
            logger.warning("Rate limits are off while Redis does not answer: %s", error)
            return fallback(*args, **kwargs)

    return call


class ForgivingRedisCache(RedisCache):
    """Acts as an empty cache while Redis is down. It holds only rate limits, and play must go on."""

    get = _forgiving(RedisCache.get, lambda key, default=None, **_: default)
    add = _forgiving(RedisCache.add, lambda *_, **__: True)
    set = _forgiving(RedisCache.set, lambda *_, **__: None)
    incr = _forgiving(RedisCache.incr, lambda *_, **__: 1)
    delete = _forgiving(RedisCache.delete, lambda *_, **__: False)
