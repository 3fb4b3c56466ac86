#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Folkways
{
    /// <summary>
    /// Values by name: an answer to a query, the values given to one, or an act's details. Two rows
    /// that hold the same are equal, so a watch's rows can be kept in a set.
    /// </summary>
    public sealed class Row : Dictionary<string, Value>, IEquatable<Row>
    {
        public new Value this[string name]
        {
            get => TryGetValue(name, out var value)
                ? value
                : throw new KeyNotFoundException($"there is no `{name}` in the row {this}");
            set => base[name] = value;
        }

        public bool Equals(Row? other) =>
            other?.Count == Count
            && this.All(each => other.TryGetValue(each.Key, out var value) && value == each.Value);

        public override bool Equals(object? other) => Equals(other as Row);

        public override int GetHashCode() =>
            this.Aggregate(0, (hash, each) => hash ^ HashCode.Combine(each.Key, each.Value));

        public override string ToString() =>
            $"{{{string.Join(", ", this.Select(each => $"{each.Key} = {each.Value}"))}}}";
    }
}
