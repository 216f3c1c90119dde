<?php
function show(...$values) { echo json_encode($values), "\n"; }
interface Shape { function area(); }
abstract class Base implements Shape { const SIDES = 0; function __construct() {} function name() {} private function own() {} }
#[Attribute(Attribute::IS_REPEATABLE | Attribute::TARGET_ALL)]
class Tag {}
class Square extends Base {
    function __construct() {}
    #[Tag, Tag] function area() {}
    #[Tag] function name() {}
    static function own() {}
}
foreach ((new ReflectionClass('Square'))->getMethods() as $method) {
    show($method->name, $method->hasPrototype() ? $method->getPrototype()->class : null, $method->getClosureThis(),
        Reflection::getModifierNames($method->getModifiers()));
    foreach ($method->getAttributes() as $tag) show($tag->getTarget(), $tag->isRepeated());
}
show((new ReflectionProperty('Exception', 'trace'))->isPrivate());
show(is_callable(fn() => 1, true), is_callable(['None', 'none'], true), is_callable([1, 2], true), is_callable(1, true));

$both = new MultipleIterator(MultipleIterator::MIT_NEED_ANY | MultipleIterator::MIT_KEYS_ASSOC);
$both->attachIterator(new ArrayIterator([1, 2]), 'a');
$both->attachIterator(new ArrayIterator([3]), 'b');
foreach ($both as $keys => $values) show($keys, $values);
$cached = new CachingIterator(new ArrayIterator(['x' => 1, 'y' => 2]), CachingIterator::FULL_CACHE);
foreach ($cached as $value) show($cached->getCache());
$limited = new LimitIterator(new ArrayIterator([1, 2, 3, 4]), 1);
show($limited->seek(2), $limited->current());

[$one, $two, $first, $second] = [new SplObjectStorage(), new SplObjectStorage(), new Tag(), new Tag()];
$one[$first] = 1;
$two[$second] = 2;
show($one->addAll($two), $one[$second], $one->removeAll($two), $one->removeAllExcept($two));
$list = new SplDoublyLinkedList();
$list->push('a');
$list->add(0, 'b');
show(iterator_to_array($list), $list->getIteratorMode(), (new SplStack())->getIteratorMode(), SplFixedArray::fromArray([1]));
$names = new ArrayObject(['a10', 'a9'], 0, 'RecursiveArrayIterator');
$names->natsort();
show($names->getArrayCopy(), get_class($names->getIterator()));

$plain = new stdClass();
$plain->added = 1;
foreach ((new ReflectionObject($plain))->getProperties() as $added) show($added->name, $added->isDefault(), $added->getValue($plain));
show((new ReflectionClass('ArrayObject'))->getParentClass());
