<?php
// request: x=1
// never: nothing
#[Attribute]
class Path { function __construct(public string $path, public array $methods = []) {} }
interface Shown {}
trait Named { protected static $count = 2; }
class Frame implements Shown { const SIZE = 3; private $secret = 's'; function __toString() { return 'f'; } }
/** The home page. */
class Home extends Frame {
    use Named;
    function __construct(private ?Frame $frame, int|string $n = self::SIZE, ...$rest) {}
    #[Path('/a', methods: ['GET'])]
    function show() {}
    private function hidden($a) { return "hidden $a"; }
}
$class = new ReflectionClass('Home');
echo $class->getDocComment(), $class->getParentClass()->name, $class->isInstantiable(), (int) (new ReflectionClass('Shown'))->isInstantiable();
foreach ($class->getConstructor()->getParameters() as $p) {
    echo $p->name, ':', $p->getType(), (int) $p->allowsNull(), (int) $p->isOptional(), (int) $p->isVariadic();
    if ($p->isDefaultValueAvailable()) echo '=', $p->getDefaultValue();
}
foreach ($class->getMethods(ReflectionMethod::IS_PUBLIC) as $method) {
    echo ' ', $method->class, '.', $method->name;
    foreach ($method->getAttributes(Path::class) as $one) echo $one->newInstance()->path, $one->getArguments()['methods'][0];
}
$home = $class->newInstanceWithoutConstructor();
$secret = new ReflectionProperty('Frame', 'secret');
$secret->setValue($home, 't');
echo $secret->getValue($home), $class->getMethod('hidden')->invoke($home, 1), $class->getStaticPropertyValue('count');
$implemented = class_implements($home);
sort($implemented);
echo implode(',', [...$implemented, ...class_uses($home), ...class_parents($home)]), $class->getConstants()['SIZE'];
echo (new ReflectionFunction(fn(int $a, $b = 1) => 0))->getNumberOfRequiredParameters();
try { new ReflectionClass('Missing'); echo '<p>dead</p>'; } catch (ReflectionException $e) { echo $e->getMessage(); }
