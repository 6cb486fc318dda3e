#include "base/registry.h"

#include <deque>

#include "properties/component.h"

namespace hlofuzz {

namespace components {
#define HLOFUZZ_COMPONENT(name) Component name();
#include "components.inc"
#undef HLOFUZZ_COMPONENT
}  // namespace components

namespace {

using Describe = Component (*)();

// A property that was registered alone joins the component whose properties
// start with the same word.
Component& HomeOf(const Property& property, std::deque<Component>& components) {
  for (Component& component : components) {
    if (std::ranges::count(component.properties, property.component(),
                           &Property::component) > 0)
      return component;
  }
  return components.emplace_back(Component{.name = property.name});
}

struct Registry {
  Registry() {
#define HLOFUZZ_COMPONENT(name) storage.push_back(components::name());
#include "components.inc"
    for (const Describe describe : Registered<Describe>())
      storage.push_back(describe());
    for (const Property& property : Registered<Property>())
      HomeOf(property, storage).properties.push_back(property);

    triggers.assign(SharedTriggers().begin(), SharedTriggers().end());
    for (Component& component : storage) {
      components.push_back(&component);
      triggers.insert(triggers.end(), component.triggers.begin(),
                      component.triggers.end());
      for (Property& property : component.properties) {
        property.registered_with = &component;
        properties.push_back(&property);
      }
    }
  }

  std::deque<Component> storage;
  std::vector<const Component*> components;
  std::vector<const Property*> properties;
  std::vector<Trigger> triggers;
};

const Registry& TheRegistry() {
  static const Registry& registry = *new Registry;
  return registry;
}

}  // namespace

bool RegisterComponent(Component (*describe)()) { return Register(describe); }
bool RegisterProperty(const Property& property) { return Register(property); }

const std::vector<const Component*>& AllComponents() {
  return TheRegistry().components;
}
const std::vector<const Property*>& AllProperties() {
  return TheRegistry().properties;
}
absl::Span<const Trigger> AllTriggers() { return TheRegistry().triggers; }

const Property* FindProperty(absl::string_view name) {
  for (const Property* property : AllProperties()) {
    if (name == property->name) return property;
  }
  return nullptr;
}

}  // namespace hlofuzz
