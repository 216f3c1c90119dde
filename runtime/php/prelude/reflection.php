<?php
// Reflection, as far as applications use it to make objects and call methods.

class ReflectionException extends Exception {}

class ReflectionClass {
    public $name;

    public function __construct($class) { $this->name = is_object($class) ? get_class($class) : $class; }
    public function getName() { return $this->name; }
    public function getShortName() { return substr(strrchr('\\' . $this->name, '\\'), 1); }
    public function hasMethod($name) { return method_exists($this->name, $name); }
    public function hasProperty($name) { return property_exists($this->name, $name); }
    public function getMethod($name) { return new ReflectionMethod($this->name, $name); }
    public function isSubclassOf($class) { return is_subclass_of($this->name, $class->name ?? $class); }
    public function implementsInterface($interface) { return is_a($this->name, $interface->name ?? $interface, true); }
    public function newInstance(...$arguments) { return new $this->name(...$arguments); }
    public function newInstanceArgs($arguments = []) { return new $this->name(...$arguments); }
}

class ReflectionObject extends ReflectionClass {}

class ReflectionMethod {
    public $class, $name;

    public function __construct($class, $name = null) {
        if ($name === null) [$class, $name] = explode('::', $class);
        $this->class = is_object($class) ? get_class($class) : $class;
        $this->name = $name;
    }

    public function getName() { return $this->name; }
    public function setAccessible($accessible) {}
    public function invoke($object = null, ...$arguments) { return $this->invokeArgs($object, $arguments); }

    public function invokeArgs($object = null, $arguments = []) {
        return call_user_func_array([$object ?? $this->class, $this->name], $arguments);
    }
}
