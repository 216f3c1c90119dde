<?php
// Reflection. The interpreter knows each declaration by a number, and gives the facts about it.

class ReflectionException extends Exception {}

interface Reflector extends Stringable {}

abstract class __Reflected implements Reflector {
    public $name;
    protected $__number, $__facts;

    protected function __reflect(mixed $number): void {
        $this->__number = $number;
        $this->__facts = __facts($number);
        $this->name = $this->__facts['name'];
    }

    public function __toString(): string { return (string) \Pathwise\detail(); }
    public function getName(): mixed { return $this->name; }
    public function getDocComment(): mixed { return __doc_comment($this->__number); }
    public function getModifiers(): mixed { return $this->__facts['modifiers']; }

    public function getAttributes(mixed $name = null, mixed $flags = 0): mixed {
        $found = [];
        $all = __attributes($this->__number);
        foreach ($all as [$class, $arguments]) {
            if ($name === null || ($flags ? is_a($class, $name, true) : !strcasecmp($class, ltrim($name, '\\')))) {
                $found[] = new ReflectionAttribute($class, $arguments, $this, $all);
            }
        }
        return $found;
    }

    protected function __has(mixed $modifier): bool { return ($this->__facts['modifiers'] & $modifier) !== 0; }

    protected function __class(): mixed {
        return $this->__facts['class'] === null ? null : new ReflectionClass($this->__facts['class']);
    }

    protected function __type(mixed $allows_null = false): mixed {
        $names = $this->__facts['type'];
        if (!$names) return null;
        if ($this->__facts['intersection']) return new ReflectionIntersectionType($names, false);
        $others = array_values(array_diff($names, ['null']));
        $allows_null = $allows_null || count($others) < count($names);
        if (count($others) > 1) return new ReflectionUnionType($names, $allows_null);
        return new ReflectionNamedType($others[0] ?? 'null', $allows_null);
    }
}

// What a class and a function have in common.
trait __Placed {
    public function getFileName(): mixed { return $this->__facts['file']; }
    public function getStartLine(): mixed { return $this->isInternal() ? false : $this->__facts['line']; }
    public function getEndLine(): int { return (int) \Pathwise\detail(); }
    public function isInternal(): mixed { return $this->__facts['internal']; }
    public function isUserDefined(): bool { return !$this->isInternal(); }
    public function getExtensionName(): mixed { return $this->isInternal() ? \Pathwise\detail() : false; }
    public function inNamespace(): bool { return str_contains($this->name, '\\'); }
    public function getNamespaceName(): string { return substr($this->name, 0, (int) strrpos($this->name, '\\')); }
    public function getShortName(): string { return substr(strrchr('\\' . $this->name, '\\'), 1); }
}

trait __Member {
    public $class;

    public function getDeclaringClass(): mixed { return $this->__class(); }
    public function isPublic(): bool { return $this->__has(1); }
    public function isProtected(): bool { return $this->__has(2); }
    public function isPrivate(): bool { return $this->__has(4); }
    public function isStatic(): bool { return $this->__has(16); }
    public function isFinal(): bool { return $this->__has(32); }
    public function setAccessible(mixed $accessible): void {}

    // The kind is the function that lists such members.
    private function __find(mixed $class, mixed $kind, mixed $key, mixed $missing): void {
        $number = __find_class($class);
        $members = $number === null ? [] : $kind($number);
        if (!isset($members[$key])) throw new ReflectionException($missing . ' does not exist');
        $this->__reflect($members[$key]);
        $this->class = $this->__facts['class'];
    }

    private function __inside(mixed $function, mixed $object = null): mixed {
        return Closure::bind($function, $object, $this->class)();
    }
}

class ReflectionClass extends __Reflected {
    use __Placed;

    const IS_IMPLICIT_ABSTRACT = 16, IS_FINAL = 32, IS_EXPLICIT_ABSTRACT = 64, IS_READONLY = 65536;

    public function __construct(mixed $objectOrClass) {
        $number = __find_class($objectOrClass);
        if ($number === null) throw new ReflectionException("Class \"$objectOrClass\" does not exist", -1);
        $this->__reflect($number);
        if (!__is_constant($number)) $this->name = is_object($objectOrClass) ? get_class($objectOrClass) : $objectOrClass;
    }

    public function isInterface(): mixed { return $this->__facts['interface']; }
    public function isTrait(): mixed { return $this->__facts['trait']; }
    public function isEnum(): mixed { return $this->__facts['enum']; }
    public function isAbstract(): bool { return $this->__has(64) || ($this->isInterface() && __methods($this->__number)); }
    public function isFinal(): bool { return $this->__has(32) || $this->isEnum(); }
    public function isReadOnly(): bool { return $this->__has(128); }
    public function isAnonymous(): bool { return str_contains($this->name, '@'); }
    public function isIterable(): bool { return $this->__is_concrete() && $this->implementsInterface('Traversable'); }
    public function isIterateable(): bool { return $this->isIterable(); }
    public function isInstantiable(): bool { return $this->__allows('__construct'); }
    public function isCloneable(): bool { return $this->__allows('__clone'); }
    public function isInstance(mixed $object): bool { return $object instanceof $this->name; }
    public function isSubclassOf(mixed $class): bool { return is_subclass_of($this->name, $class->name ?? $class); }
    public function implementsInterface(mixed $interface): bool { return is_a($this->name, $interface->name ?? $interface, true); }

    private function __is_concrete(): bool { return !$this->__has(64) && !$this->isInterface() && !$this->isTrait(); }

    private function __allows(mixed $method): bool {
        $number = __methods($this->__number)[$method] ?? null;
        return $this->__is_concrete() && !$this->isEnum() && ($number === null || __facts($number)['modifiers'] & 1);
    }

    public function getParentClass(): mixed {
        $parent = $this->__facts['parent'];
        // The prelude's own classes are no part of PHP.
        return $parent === null || ($this->isInternal() && str_starts_with($parent, '__')) ? false : new ReflectionClass($parent);
    }

    public function getInterfaceNames(): mixed { return array_values(class_implements($this->name)); }
    public function getTraitNames(): mixed { return $this->__facts['traits']; }
    public function getInterfaces(): mixed { return array_map(fn($name) => new ReflectionClass($name), class_implements($this->name)); }
    public function getTraits(): mixed { return array_map(fn($name) => new ReflectionClass($name), class_uses($this->name)); }

    public function hasMethod(mixed $name): bool { return method_exists($this->name, $name); }
    public function hasProperty(mixed $name): bool { return isset(__properties($this->__number)[$name]); }
    public function hasConstant(mixed $name): bool { return isset(__constants($this->__number)[$name]); }
    public function getMethod(mixed $name): mixed { return new ReflectionMethod($this->name, $name); }
    public function getProperty(mixed $name): mixed { return new ReflectionProperty($this->name, $name); }
    public function getConstant(mixed $name): mixed { return $this->hasConstant($name) ? $this->getReflectionConstant($name)->getValue() : false; }
    public function getReflectionConstant(mixed $name): mixed { return $this->hasConstant($name) ? new ReflectionClassConstant($this->name, $name) : false; }
    public function getMethods(mixed $filter = null): mixed { return $this->__list(__methods($this->__number), 'ReflectionMethod', $filter); }
    public function getProperties(mixed $filter = null): mixed { return $this->__list(__properties($this->__number), 'ReflectionProperty', $filter); }
    public function getReflectionConstants(mixed $filter = null): mixed { return $this->__list(__constants($this->__number), 'ReflectionClassConstant', $filter); }

    // A container that built the parameters of an unknown class would never end.
    public function getConstructor(): mixed {
        return __is_constant($this->__number) && $this->hasMethod('__construct') ? $this->getMethod('__construct') : null;
    }

    protected function __list(mixed $members, mixed $kind, mixed $filter): mixed {
        $found = [];
        foreach ($members as $name => $number) {
            if ($filter === null || __facts($number)['modifiers'] & $filter) $found[] = new $kind($this->name, $name);
        }
        return $found;
    }

    private function __values(mixed $members, mixed $getter): mixed {
        $values = [];
        foreach ($members as $member) $values[$member->name] = $member->$getter();
        return $values;
    }

    public function getConstants(mixed $filter = null): mixed { return $this->__values($this->getReflectionConstants($filter), 'getValue'); }
    public function getStaticProperties(): mixed { return $this->__values($this->getProperties(16), 'getValue'); }
    public function setStaticPropertyValue(mixed $name, mixed $value): void { $this->getProperty($name)->setValue(null, $value); }

    public function getStaticPropertyValue(mixed $name, mixed $default = null): mixed {
        return $this->hasProperty($name) ? $this->getProperty($name)->getValue() : $default;
    }

    public function getDefaultProperties(): mixed {
        return $this->__values(array_filter($this->getProperties(), fn($one) => $one->hasDefaultValue()), 'getDefaultValue');
    }

    public function newInstance(mixed ...$arguments): mixed { return new $this->name(...$arguments); }
    public function newInstanceArgs(mixed $arguments = []): mixed { return new $this->name(...$arguments); }
    public function newInstanceWithoutConstructor(): mixed { return __instantiate($this->__number); }
}

// It also knows the properties that its object's class does not declare.
class ReflectionObject extends ReflectionClass {
    public function __construct(private mixed $__object) { parent::__construct($__object); }
    public function hasProperty(mixed $name): bool { return parent::hasProperty($name) || property_exists($this->__object, $name); }
    public function getProperty(mixed $name): mixed { return new ReflectionProperty($this->__object, $name); }

    public function getProperties(mixed $filter = null): mixed {
        $all = parent::getProperties($filter);
        if ($filter !== null && !($filter & ReflectionProperty::IS_PUBLIC)) return $all;
        foreach (array_diff_key(get_object_vars($this->__object), __properties($this->__number)) as $name => $value) {
            $all[] = $this->getProperty((string) $name);
        }
        return $all;
    }
}

class ReflectionEnum extends ReflectionClass {
    public function isBacked(): bool { return $this->implementsInterface('BackedEnum'); }
    public function hasCase(mixed $name): bool { return $this->hasConstant($name) && $this->getCase($name)->isEnumCase(); }
    public function getCase(mixed $name): mixed { return new ReflectionEnumBackedCase($this->name, $name); }
    public function getCases(): mixed { return array_map(fn($case) => $this->getCase($case->name), $this->name::cases()); }

    public function getBackingType(): mixed {
        return $this->isBacked() ? new ReflectionNamedType(get_debug_type($this->name::cases()[0]->value), false) : null;
    }
}

abstract class ReflectionFunctionAbstract extends __Reflected {
    use __Placed;

    public function isClosure(): bool { return false; }
    public function isDeprecated(): bool { return false; }
    public function isStatic(): bool { return $this->__has(16); }
    public function getClosureThis(): mixed { return null; }
    public function getClosureScopeClass(): mixed { return null; }
    public function getClosureCalledClass(): mixed { return null; }
    public function getClosureUsedVariables(): mixed { return []; }
    public function isGenerator(): mixed { return $this->__facts['generator']; }
    public function returnsReference(): mixed { return $this->__facts['by_reference']; }
    public function hasReturnType(): bool { return (bool) $this->__facts['type']; }
    public function getReturnType(): mixed { return $this->__type(); }
    public function hasTentativeReturnType(): bool { return false; }
    public function getTentativeReturnType(): mixed { return null; }
    public function getNumberOfParameters(): int { return count($this->__facts['parameters']); }

    public function isVariadic(): bool {
        foreach ($this->__facts['parameters'] as $number) if (__facts($number)['variadic']) return true;
        return false;
    }

    public function getNumberOfRequiredParameters(): int {
        $required = 0;
        foreach ($this->__facts['parameters'] as $position => $number) {
            if (!__facts($number)['has_default'] && !__facts($number)['variadic']) $required = $position + 1;
        }
        return $required;
    }

    public function getParameters(): mixed {
        $parameters = [];
        foreach ($this->__facts['parameters'] as $position => $number) $parameters[] = new ReflectionParameter($this, $position);
        return $parameters;
    }
}

class ReflectionFunction extends ReflectionFunctionAbstract {
    private $__function, $__bound = [];

    public function __construct(mixed $function) {
        $this->__function = $function;
        $found = __find_function($function);
        $callback = $found['callback'] ?? null;
        if (is_object($callback) && !$callback instanceof Closure) $callback = [$callback, '__invoke'];
        if (is_string($callback) && str_contains($callback, '::')) $callback = explode('::', $callback);
        if (is_array($callback)) {
            $number = __methods(__find_class($callback[0]))[strtolower($callback[1])] ?? null;
            $found = ['number' => $number, 'this' => is_object($callback[0]) ? $callback[0] : null];
            $function = $callback[1];
        } elseif ($callback !== null) {
            $found = __find_function($function = $callback);
        }
        $this->__bound = $found;
        if (isset($found['number'])) {
            $this->__reflect($found['number']);
            return;
        }
        if (is_string($function) && $callback === null && !function_exists($function)) {
            throw new ReflectionException("Function $function() does not exist");
        }
        $this->__facts = ['class' => null, 'internal' => true, 'file' => false] + (array) \Pathwise\detail();
        $this->name = $function;
    }

    public function isClosure(): bool { return $this->__function instanceof Closure; }
    public function isAnonymous(): bool { return $this->name === '{closure}'; }
    public function isDisabled(): bool { return false; }
    public function getClosure(): mixed { return $this->isClosure() ? $this->__function : Closure::fromCallable($this->__function); }
    public function getClosureThis(): mixed { return $this->__bound['this'] ?? null; }
    public function getClosureScopeClass(): mixed { return $this->__class(); }
    public function getClosureCalledClass(): mixed { return $this->getClosureThis() ? new ReflectionClass($this->getClosureThis()) : $this->__class(); }
    public function getClosureUsedVariables(): mixed { return $this->__bound['captured'] ?? []; }
    public function getStaticVariables(): mixed { return $this->getClosureUsedVariables(); }
    public function invoke(mixed ...$arguments): mixed { return ($this->__function)(...$arguments); }
    public function invokeArgs(mixed $arguments = []): mixed { return ($this->__function)(...$arguments); }
}

class ReflectionMethod extends ReflectionFunctionAbstract {
    use __Member;

    const IS_PUBLIC = 1, IS_PROTECTED = 2, IS_PRIVATE = 4, IS_STATIC = 16, IS_FINAL = 32, IS_ABSTRACT = 64;

    public function __construct(mixed $objectOrMethod, mixed $method = null) {
        if ($method === null) [$objectOrMethod, $method] = explode('::', $objectOrMethod);
        $class = is_object($objectOrMethod) ? get_class($objectOrMethod) : $objectOrMethod;
        $this->__find($objectOrMethod, '__methods', strtolower($method), "Method $class::$method()");
        if (!__is_constant($this->__number)) [$this->class, $this->name] = [$class, $method];
    }

    public function isAbstract(): bool { return $this->__has(64); }
    public function hasPrototype(): bool { return $this->__prototype() !== null; }

    public function getPrototype(): mixed {
        return $this->__prototype() ?? throw new ReflectionException("Method $this->class::$this->name does not have a prototype");
    }

    // The first declaration, in an interface or an ancestor. A constructor has only an abstract one.
    private function __prototype(): mixed {
        foreach ([...class_implements($this->class), ...array_reverse(class_parents($this->class))] as $class) {
            $method = method_exists($class, $this->name) ? new ReflectionMethod($class, $this->name) : null;
            if (!$method || $method->isPrivate() || ($this->isConstructor() && !$method->isAbstract())) continue;
            return $method->__prototype() ?? $method;
        }
        return null;
    }

    public function isConstructor(): bool { return !strcasecmp($this->name, '__construct'); }
    public function isDestructor(): bool { return !strcasecmp($this->name, '__destruct'); }
    public function getClosure(mixed $object = null): mixed { return Closure::fromCallable([$object ?? $this->class, $this->name]); }
    public function invoke(mixed $object = null, mixed ...$arguments): mixed { return $this->invokeArgs($object, $arguments); }

    public function invokeArgs(mixed $object = null, mixed $arguments = []): mixed {
        $callback = [$object ?? $this->class, $this->name];
        return $this->isPublic() ? $callback(...$arguments) : $this->__inside(static fn() => $callback(...$arguments));
    }
}

class ReflectionParameter extends __Reflected {
    private $__function, $__position;

    public function __construct(mixed $function, mixed $param) {
        if (is_array($function)) $function = new ReflectionMethod($function[0], $function[1]);
        elseif (!$function instanceof ReflectionFunctionAbstract) $function = new ReflectionFunction($function);
        $numbers = $function->__facts['parameters'];
        if (!is_int($param)) $param = array_search($param, array_map(fn($number) => __facts($number)['name'], $numbers));
        if ($param === false) throw new ReflectionException('The parameter specified by its name could not be found');
        $this->__reflect($numbers[$param]);
        $this->__function = $function;
        $this->__position = $param;
    }

    public function getPosition(): mixed { return $this->__position; }
    public function getDeclaringFunction(): mixed { return $this->__function; }
    public function getDeclaringClass(): mixed { return $this->__class(); }
    public function hasType(): bool { return (bool) $this->__facts['type']; }
    public function getType(): mixed { return $this->__type($this->__facts['has_default'] && __initial_value($this->__number) === null); }
    public function allowsNull(): bool { return !$this->hasType() || $this->getType()->allowsNull(); }
    public function isOptional(): bool { return $this->__position >= $this->__function->getNumberOfRequiredParameters(); }
    public function isVariadic(): mixed { return $this->__facts['variadic']; }
    public function isPromoted(): mixed { return $this->__facts['promoted']; }
    public function isPassedByReference(): mixed { return $this->__facts['by_reference']; }
    public function canBePassedByValue(): bool { return !$this->isPassedByReference(); }
    public function isArray(): bool { return array_values(array_diff($this->__facts['type'], ['null'])) === ['array']; }
    public function isCallable(): bool { return array_values(array_diff($this->__facts['type'], ['null'])) === ['callable']; }
    public function isDefaultValueAvailable(): bool { return $this->__facts['has_default'] && $this->isOptional(); }
    public function isDefaultValueConstant(): bool { return (bool) \Pathwise\detail(); }

    public function getDefaultValue(): mixed {
        if (!$this->isDefaultValueAvailable()) throw new ReflectionException('Internal error: Failed to retrieve the default value');
        return __initial_value($this->__number);
    }

    public function getClass(): mixed {
        $type = $this->getType();
        if (!$type instanceof ReflectionNamedType || $type->isBuiltin()) return null;
        return $type->getName() === 'self' ? $this->__class() : new ReflectionClass($type->getName());
    }
}

class ReflectionProperty extends __Reflected {
    use __Member;

    const IS_PUBLIC = 1, IS_PROTECTED = 2, IS_PRIVATE = 4, IS_STATIC = 16, IS_READONLY = 128;

    public function __construct(mixed $class, mixed $property) {
        $name = is_object($class) ? get_class($class) : $class;
        if (is_object($class) && !isset(__properties(__find_class($class))[$property]) && property_exists($class, $property)) {
            $this->__facts = ['class' => $name, 'modifiers' => 1, 'type' => [], 'promoted' => false, 'has_default' => false, 'dynamic' => true];
            [$this->class, $this->name] = [$name, $property];
            return;
        }
        $this->__find($class, '__properties', $property, "Property $name::\$$property");
    }

    public function isReadOnly(): bool { return $this->__has(128); }
    public function isDefault(): bool { return !isset($this->__facts['dynamic']); }
    public function isPromoted(): mixed { return $this->__facts['promoted']; }
    public function hasType(): bool { return (bool) $this->__facts['type']; }
    public function getType(): mixed { return $this->__type(); }
    public function hasDefaultValue(): bool { return !$this->isPromoted() && ($this->__facts['has_default'] || !$this->hasType()); }
    public function getDefaultValue(): mixed { return $this->isPromoted() ? null : __initial_value($this->__number); }

    public function isInitialized(mixed $object = null): mixed {
        $name = $this->name;
        return $this->isStatic() || $this->__inside(static fn() => array_key_exists($name, get_object_vars($object)));
    }

    public function getValue(mixed $object = null): mixed {
        $name = $this->name;
        return $this->__inside($this->isStatic() ? static fn() => self::$$name : static fn() => $object->$name);
    }

    public function setValue(mixed $objectOrValue = null, mixed ...$value): void {
        $name = $this->name;
        $stored = $value ? $value[0] : $objectOrValue;
        $this->__inside($this->isStatic() ? static fn() => self::$$name = $stored : static fn() => $objectOrValue->$name = $stored);
    }
}

class ReflectionClassConstant extends __Reflected {
    use __Member;

    const IS_PUBLIC = 1, IS_PROTECTED = 2, IS_PRIVATE = 4, IS_FINAL = 32;

    public function __construct(mixed $class, mixed $constant) {
        $name = is_object($class) ? get_class($class) : $class;
        $this->__find($class, '__constants', $constant, "Constant $name::$constant");
    }

    public function isEnumCase(): mixed { return $this->__facts['case']; }
    public function getValue(): mixed { return constant("$this->class::$this->name"); }
}

class ReflectionEnumUnitCase extends ReflectionClassConstant {
    public function getEnum(): mixed { return new ReflectionEnum($this->class); }
}

class ReflectionEnumBackedCase extends ReflectionEnumUnitCase {
    public function getBackingValue(): mixed { return $this->getValue()->value; }
}

abstract class ReflectionType implements Stringable {
    protected $__names, $__allows_null;

    public function __construct(mixed $names, mixed $allows_null) {
        $this->__names = $names;
        $this->__allows_null = $allows_null;
    }

    public function allowsNull(): mixed { return $this->__allows_null; }

    protected function __parts(): mixed { return array_map(fn($name) => new ReflectionNamedType($name, $name === 'null'), $this->__names); }
}

class ReflectionNamedType extends ReflectionType {
    private const BUILT_IN = ['array', 'bool', 'callable', 'false', 'float', 'int', 'iterable', 'mixed', 'never', 'null',
                              'object', 'string', 'true', 'void'];

    public function getName(): mixed { return $this->__names; }
    public function isBuiltin(): bool { return in_array($this->__names, self::BUILT_IN, true); }
    public function allowsNull(): bool { return $this->__allows_null || $this->__names === 'mixed'; }

    public function __toString(): string {
        return ($this->__allows_null && $this->__names !== 'null' && $this->__names !== 'mixed' ? '?' : '') . $this->__names;
    }
}

class ReflectionUnionType extends ReflectionType {
    // PHP puts the classes first, and then its own types in this order.
    private const ORDER = ['static', 'callable', 'iterable', 'object', 'array', 'string', 'int', 'float', 'bool', 'false', 'true', 'null'];

    public function __construct(mixed $names, mixed $allows_null) {
        if ($allows_null) $names[] = 'null';
        parent::__construct([...array_diff($names, self::ORDER), ...array_intersect(self::ORDER, $names)], $allows_null);
    }

    public function getTypes(): mixed { return $this->__parts(); }
    public function __toString(): string { return implode('|', $this->__names); }
}

class ReflectionIntersectionType extends ReflectionType {
    public function getTypes(): mixed { return $this->__parts(); }
    public function __toString(): string { return implode('&', $this->__names); }
}

class ReflectionAttribute {
    const IS_INSTANCEOF = 2;

    public function __construct(private mixed $__name, private mixed $__arguments, private mixed $__owner, private mixed $__all) {}
    public function isRepeated(): bool { return count(array_keys(array_column($this->__all, 0), $this->__name)) > 1; }
    public function getName(): mixed { return $this->__name; }
    public function getArguments(): mixed { return $this->__arguments; }
    public function newInstance(): mixed { return new $this->__name(...$this->__arguments); }

    public function getTarget(): int {
        return match (true) {
            $this->__owner instanceof ReflectionClass => Attribute::TARGET_CLASS,
            $this->__owner instanceof ReflectionFunction => Attribute::TARGET_FUNCTION,
            $this->__owner instanceof ReflectionMethod => Attribute::TARGET_METHOD,
            $this->__owner instanceof ReflectionProperty => Attribute::TARGET_PROPERTY,
            $this->__owner instanceof ReflectionParameter => Attribute::TARGET_PARAMETER,
            default => Attribute::TARGET_CLASS_CONSTANT,
        };
    }
}

class Reflection {
    public static function getModifierNames(mixed $modifiers): mixed {
        $names = [64 => 'abstract', 32 => 'final', 1 => 'public', 2 => 'protected', 4 => 'private', 16 => 'static', 65664 => 'readonly'];
        return array_values(array_filter($names, fn($bit) => $modifiers & $bit, ARRAY_FILTER_USE_KEY));
    }
}

final class ReturnTypeWillChange {}

final class AllowDynamicProperties {}

final class SensitiveParameter {}

final class Attribute {
    const TARGET_CLASS = 1, TARGET_FUNCTION = 2, TARGET_METHOD = 4, TARGET_PROPERTY = 8, TARGET_CLASS_CONSTANT = 16,
        TARGET_PARAMETER = 32, TARGET_ALL = 63, IS_REPEATABLE = 64;

    public function __construct(public mixed $flags = self::TARGET_ALL) {}
}
