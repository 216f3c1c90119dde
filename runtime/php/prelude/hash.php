<?php
// A hash that is taken in parts, as caches do for their keys.

final class HashContext {
    public $__algorithm, $__key, $__data = '';
}

// PHP has these too, and would refuse them at the top level when it checks this file.
if (true) {
    function hash_init(string $algo, int $flags = 0, string $key = '', array $options = []): HashContext {
        $context = new HashContext();
        [$context->__algorithm, $context->__key] = [$algo, $flags & 1 ? $key : null];
        if ($options) $context->__data = (string) \Pathwise\detail();
        return $context;
    }

    function hash_update(mixed $context, mixed $data): bool {
        $context->__data .= $data;
        return true;
    }

    function hash_update_file(mixed $context, mixed $filename): bool { return hash_update($context, (string) \Pathwise\detail()); }
    function hash_copy(mixed $context): mixed { return clone $context; }

    function hash_update_stream(mixed $context, mixed $stream, mixed $length = -1): int {
        hash_update($context, $data = (string) stream_get_contents($stream, $length));
        return strlen($data);
    }

    function hash_final(mixed $context, bool $binary = false): mixed {
        if ($context->__key === null) return hash($context->__algorithm, $context->__data, $binary);
        return hash_hmac($context->__algorithm, $context->__data, $context->__key, $binary);
    }
}
